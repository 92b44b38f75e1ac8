{
    my $s = set <b a a>;
    say $s, $s.elems, $s<a>, $s<z>;
    say 'a' (elem) $s, 'z' ∈ $s, 'z' ∉ $s;
    say $s (|) <c>, $s (&) <a z>, $s (-) <a>, $s (^) <a c>;
    say <a> (<=) $s, $s (==) <a b>;
    say set(1).raku, set().raku;
    say $s eqv set(<a b>), $s === set(<a b>);
    say $s.keys.sort;
    say $s ~~ Setty;
}

{
    my $b = bag <a a b>;
    say $b, $b<a>, $b.total, $b<z>;
    say <a b b>.Bag.sort;
    say $b (+) <a>;
    say (a => 1.5).Mix;
    say bag(1,1).raku;
    my $h = BagHash.new;
    $h<x>++;
    $h<x>++;
    $h<y> = 0;
    say $h;
    say {a=>2}.Bag;
}

{
    my %s is SetHash;
    %s<a> = True;
    %s<b>++;
    %s<a>:delete;
    say %s;
    my %t is Set = <x y>;
    say %t;
    try %t<z> = True;
    say $!.^name;
    my $s = SetHash.new(1);
    $s.set(2);
    $s.unset(1);
    say $s;
    for set(1) { .say };
    say set(1).map(*.key);
    say 1 (elem) (1,2), 3 (elem) 1..5;
}
