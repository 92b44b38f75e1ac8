given 42 { { say 'modifier' } when Int; say 'goes on' }
ROWS: # A comment may follow a label.
for ^2 { for ^2 { say 'once'; last ROWS } }
say 0 ^^ 42, ' ', ('' ^^ 0), ' ', (1 ^^ 1 ^^ die 'not reached');
my @sums = 1, 2; @sums X[+=] (5, 6); say @sums;
say so 1 S& 2;
my $word = 'two'; say 'one \qqw[$word three]';
say ('' ~~ /<?>/).Bool;
class Sorted is Array { method iterator { self.sort.iterator } }
.say for Sorted.new(2, 1);
class Base { method name { 'base' } }
class Heir is Base { method name { callsame() ~ ' and heir' }; method by-object { my $method = self.^lookup('name'); self.$method } }
say Heir.by-object;
class Third does Real { method Bridge { 1/3 } }
say (1 + Third.new).^name;
