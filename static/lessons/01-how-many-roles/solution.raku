role Box[::T] {
    has T $.content;
}

class Parcel does Box[Int] { }

# Six roles: the group and the candidate are shared,
# but Letter needs a currying and a concretization.
class Letter does Box[Str] { }

say Box.HOW.^shortname;
say Box.^candidates[0].HOW.^shortname;
say Box[Int].HOW.^shortname;
say Parcel.^concretizations[0].HOW.^shortname;
