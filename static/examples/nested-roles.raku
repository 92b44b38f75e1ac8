# Labelled hands its own parameter on to Pairing. That
# currying stays generic until a class says what T is.
role Pairing[::K, ::V] {
    method types { "{K.^name} => {V.^name}" }
}
role Labelled[::T] does Pairing[Str, T] {
    has T $.value;
}

class Score does Labelled[Int] { }

say Score.new(value => 7).types;
say Score ~~ Pairing[Str, Int];
say Score ~~ Pairing[Str, Str];
