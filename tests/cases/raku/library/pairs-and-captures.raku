{
    my $p = a => 1;
    say $p, $p.raku, $p.key, $p.value, $p.kv, $p.antipair, $p<a>, ~$p;
    say (1 => 2).raku, (:a).raku, (:!a).raku, ('a b' => 'c').raku, ((a=>1) => 2), Pair.new('x', 2);
    say (a=>1) eqv (a=>1), (a=>1) === (a=>1);
}

{
    my $c = \(1, 2, a => 3);
    say $c, $c.list, $c.hash, $c[0], $c<a>, $c.elems;
    say $c.raku;
    say \(:x).raku;
    sub f($a, $b, :$c) { $a + $b + $c };
    say f(|(1, 2, c => 3).Capture);
    say $c eqv \(1,2,a=>3);
}

{
    my $p = a => 1;
    my ($k, $v) = $p.kv;
    say $k;
    say $p.clone;
    say Pair.new(key => 'k', value => 2);
    say (a => (1,2)).raku;
    say (a => 1, b => 2).Hash;
    say (:a<x>).value;
    say (a=>1).hash;
    say $p ~~ Pair;
    say (1 => 2) cmp (1 => 3);
    say $p.elems;
    say (a => Int), (Int => 1), ((Int) => 1).raku;
}
