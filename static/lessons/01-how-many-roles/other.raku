role Box[::Content] { has Content $.content }
constant TextBox = Box[Str];
class Letter { also does TextBox }
class Parcel { also does Box[Int] }
say Letter.^roles;
