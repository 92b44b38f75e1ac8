use Test;
plan 24;

role Sharp { }
class Knife does Sharp { method cut { 'slice' } }

ok Knife.new, 'an instance is true';
nok Knife;
is Knife.new.cut, 'slice', 'item #1';
is Knife.new.WHAT, Knife, "two\nlines";
isnt Knife, Sharp;
is-deeply (1, 2).map(* + 1), (2, 3), 'a Seq counts as a list';
is-approx 1e0 / 3, 0.3333333;
is-approx 10, 11, :abs-tol(2), 'loosely';
isa-ok Knife.new, Knife;
isa-ok 7, 'Cool';
does-ok Knife, Sharp;
can-ok Knife.new, 'cut';
sub infix:<divides>($small, $large) { $large %% $small }
cmp-ok 3, 'divides', 9, 'an operator of our own';
cmp-ok 3, &[<], 9;
like 'paring knife', /knife$/, 'like';
unlike 'spoon', /knife/, 'unlike';
dies-ok { Knife.new.stir }, 'dies';
lives-ok { Knife.new.cut }, 'lives';
my $drawer = 'locked';
eval-dies-ok '$drawer', 'this text sees no lexicals';
eval-lives-ok 'class Fork { }; say Fork.^name';
throws-like 'die $drawer', X::AdHoc, 'but this one does', payload => 'locked';
fails-like { sub { fail 'blunt' }() }, X::AdHoc;
subtest 'nested' => {
    pass 'outer';
    subtest { plan 1; pass }
    done-testing;
}
subtest 'nothing to do', sub { plan skip-all => 'no cutlery' };
