role Box[::T] {
    has T $.content;
}

class Parcel does Box[Int] { }

say Box.HOW.^shortname;
say Box.^candidates[0].HOW.^shortname;
say Box[Int].HOW.^shortname;
say Parcel.^concretizations[0].HOW.^shortname;
