class Top { method who { 'Top' }; method gist { 'a ' ~ self.^name }; method Str { 'text' } }
class Left is Top { method who { 'Left ' ~ callsame } }
class Right is Top { method who { 'Right' } }
role Loud { method who { 'Loud ' ~ callsame }; method !secret { 7 }; method tell { self!secret } }
class Bottom is Left is Right does Loud { method right { self.Right::who }; method loud { self.Loud::tell } }

my $it = Bottom.new;
say $it.who;
say $it.right, ' ', $it.loud;
say $it;
say "$it";
say $it.can('who').elems;
say $it.?missing;
