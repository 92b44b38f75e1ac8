class Late { has $.n = 5; has @.log; submethod BUILD { say 'BUILD Late' } }
class Thing { has $.a is rw = 1; my @.seen; method see($x) { @!seen.push($x) } }

my $thing = Thing.new;
Thing.^add_parent(Late);
say $thing.n;
say Thing.new.n;

my $copy = $thing.clone(a => 9);
$thing.a = 2;
say $thing.a, ' ', $copy.a;

Thing.see(1);
my $twin = Thing.clone;
$twin.see(2);
say Thing.seen, ' ', $twin.seen;
$twin.^add_role(role Extra { method extra { 'extra' } });
say $twin.^pile.map(*.^name), ' ', Thing.^pile.map(*.^name);
