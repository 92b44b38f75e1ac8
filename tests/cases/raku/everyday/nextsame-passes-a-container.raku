class A { has $.x; method m is raw { $!x } };
class B is A { method m is raw { nextsame } };
my $b = B.new;
$b.m = 3;
say $b.x;
