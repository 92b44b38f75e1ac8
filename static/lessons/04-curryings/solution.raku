class Fruit { }
class Apple is Fruit { }
role Crate[::T] { }

class Bushel does Crate[Apple] { }
class Punnet does Crate[Apple] { }

say Bushel.^roles[0] =:= Punnet.^roles[0];
say Crate[Apple] ~~ Crate[Fruit];
say Crate[Fruit] ~~ Crate[Apple];

sub press(Crate[Fruit] $crate) { 'juice' }
say press(Bushel.new);
