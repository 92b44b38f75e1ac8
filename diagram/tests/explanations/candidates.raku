role Store { }
role Store[Int $size] { }
role Store[Cool $key] { }
role Store[Str $a, Str $b] { }
class Shop does Store[3] { }
multi size(Int $n where * > 100) { 'huge' }
multi size(Int $n where * > 10) { 'big, ' ~ callsame }
multi size(Int $n where * < 0) { 'negative' }
multi size(Cool $n) { 'some' }
multi size(Str $a, Str $b) { 'two' }
multi pair(Int $, Cool $) { }
multi pair(Cool $, Int $) { }
say size(50);
class Point { has $.x; multi method new(Int $x) { self.bless(:$x) } }
multi sum([]) { 0 }
multi sum([$first, *@rest]) { $first }
