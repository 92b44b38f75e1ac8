role Holder[::V] { has V $.value }
role Typed[::U] does Holder[U] { }
role Labelled[::Kind] does Typed[Kind] { }
class Score does Labelled[Int] { }
say Score.^attributes[0].type;
