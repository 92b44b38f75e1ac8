my $a = 0;
$a Z+= 2;
say $a.raku;
my %h = a => 1;
%h<a b> Z+= 1, 2;
say %h;
my ($x, $y) = 1, 2;
($x, $y) X*= 3;
say $x, $y;
