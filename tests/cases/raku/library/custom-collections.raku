{
    class C does Iterable does Iterator { has $.n = 3; method iterator { self }; method pull-one { $!n ?? $!n-- !! IterationEnd } };
    .say for C.new;
    say C.new.map(* * 2);
    my @a = C.new;
    say @a;
    say Seq.new(C.new);
}

{
    class B does Iterable { has @.i; method iterator { @!i.iterator } };
    my $b = B.new(i => [3,1]);
    say $b.sort, $b.grep(* > 1), $b.sum, $b.flat;
    for $b<> { print $_ };
    say '';
}

{
    class S is Array { method top { self[*-1] } };
    my $s = S.new(1,2);
    $s.push(3);
    say $s.top, $s, $s.^name, $s.elems;
    say $s.raku;
    my @s is S = 4,5;
    say @s.top;
}

{
    role R { method s { self.sum } };
    my @a = 1,2;
    @a does R;
    say @a.s, @a.^name, @a;
    my $l = (1,2) but R;
    say $l.s;
    say ([1,2] but R).raku;
}

{
    class P does Positional { has @.d handles <AT-POS EXISTS-POS elems> };
    my $p = P.new(d => [1,2,3]);
    say $p[0], $p[*-1], $p[0,1], $p[5]:exists;
    $p[0] = 9;
    say $p.d;
}

{
    class H is Hash { method AT-KEY($k) { callwith($k.lc) } };
    my $h = H.new((a => 1));
    say $h<A>;
    say $h.^name, $h;
    role D { method AT-KEY($k) { callsame() // 'none' } };
    my %d;
    %d does D;
    say %d<x>;
}

{
    class A does Associative { has %!d handles <AT-KEY EXISTS-KEY DELETE-KEY keys> };
    my $a = A.new;
    $a<x> = 1;
    say $a<x>, $a<x>:exists, $a<x y>;
    $a<x>:delete;
    say $a.keys;
}
