# A place in the code that has run many times still sees what is different the next time.
class A { has $.v is rw = 1; has @.list = 1, 2; method who { 'A' }; method give($x) { $x } }
class B is A { method who { 'B' } }
role R { method who { 'R' } }

my $a = A.new;
my $proxy := Proxy.new(FETCH => { B.new }, STORE => -> $, $ { });
sub who(\it) { it.who }
say (^3).map({ who $a }).join, who(B), who($proxy);
$a does R;
say who $a;

for ^3 { $a.v = $a.v(:ignored) + 1 }
say $a.v;
for 1, 2, (3, 4), $a.list -> $x { my @all = $a.give($x); print @all.elems }
say '';

sub typed(Int:D $n) { $n }
for 1, 2, Int, 'x', 3 -> $x { print (try typed $x) // '-' }
say '';

for 1, 'x', 2, 'y', any(1, 'x'), all(1, 'x') -> Mu $x { print +so $x ~~ Int }
say '';
class Odd { method ACCEPTS($n) { $n % 2 == 1 } }
for ^4 { print +($_ ~~ Odd) }
say '';

my Int $n = 5;
for 1, 2, Nil, 'x' -> \x { try $n = x; print $n.raku }
say '';

for (7, 2), (-7, 2), (7, -2), (2 ** 31, 2 ** 31), (2 ** 62, 4) -> ($x, $y) {
    say "{$x * $y} {$x % $y} {$x %% $y} {$x + $x}";
}

role Exact[$n] { }
say Exact.^parameterize(1/3) =:= Exact.^parameterize(0.333333);
