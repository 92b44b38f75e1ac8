role Holder[::V] {
    has V $.value;
}

role Labelled[::T] does Holder[T] {
    method label { "{::?CLASS.^name} of {T.^name}" }
}

class Score does Labelled[Int] { }

say Score.label;
say Score.^attributes[0].type;
