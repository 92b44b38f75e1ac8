# How many roles do you see here? Press Play to count them.
role Box[::T] {
    has T $.content;
    method describe { "a box of {T.^name}: $!content" }
}

class Parcel does Box[Int] { }

say Parcel.new(content => 42).describe;

# One name, four kinds of object:
say Box.HOW.^name;
say Box.^candidates[0].HOW.^name;
say Box[Int].HOW.^name;
say Parcel.^concretizations[0].HOW.^name;
