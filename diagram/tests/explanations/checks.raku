subset Even of Int where * %% 2;
role Box[::T] { }
role Wrapped[::T] does Box[T] { }
class Crate does Wrapped[Int] { }
class Chest is Crate { }
sub half(Even $n) { $n div 2 }
sub tag(Crate:D $crate) { }
sub small(Int $n where * < 10) { }
sub wrong(--> Str) { 1 + 1 }
