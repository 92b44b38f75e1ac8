{
    my @a = 1,2,3;
    say @a;
    say @a.raku;
    put @a;
    say +@a, ?@a, @a.end;
    say "@a[] @a[0]";
}

{
    say (1,(2,3),[4,[5]],$(6,7)).raku;
    say (1,).raku, ().raku, [].raku, [[1,2],].raku;
    my $x = [1];
    say $x.raku;
    my $l = (1,2);
    say $l.raku;
}

{
    my @a = <a b c>;
    @a.push('d', 'e');
    @a.unshift('z');
    say @a.pop, @a.shift;
    @a.append(<x y>);
    @a.prepend(1,2);
    @a.push([1,2]);
    say @a;
}

{
    my @a;
    @a[3] = 1;
    say @a;
    say @a[1]:exists;
    say @a[3]:delete;
    say @a.elems;
    @a[0][1] = 5;
    @a[1]<k> = 2;
    say @a.raku;
}

{
    my @a = 1..6;
    say @a[1,2], @a[*-1], @a[2..*], @a[^2], @a[*], @a[*-2..*-1], @a[5..7], @a[1..*-2];
    say @a[0,1]:kv;
    say @a[0]:p;
    say @a[0,9]:v;
    say @a[9]:k;
    say @a[];
}

{
    my @a = 1..4;
    @a[0,1] = 8,9;
    @a[*-1] = 0;
    say @a;
    @a[0,1] = @a[1,0];
    say @a;
    my $x = 5;
    @a[2] := $x;
    $x++;
    say @a;
}

{
    my @a = 1..6;
    say @a.splice(1,2);
    say @a;
    @a.splice(1,0,<a b>);
    say @a;
    say @a.splice(*-1);
    say @a.splice;
    say @a;
}

{
    my ($a, $b, @c) = 1..5;
    say "$a $b @c[]";
    ($a, $b) = $b, $a;
    say $a, $b;
    my ($x, $y) = 1..*;
    say $y;
    my ($p, $q) = 1;
    say $q;
}

{
    my Int @a = 1,2;
    say @a.raku, @a.WHAT, @a.of;
    say Array[Int].new(1,2);
    try @a.push("x");
    say $!.^name;
    say @a[5];
    say Array[Str].of;
    my @d is default(7);
    say @d[3];
}

{
    my @a = 1,[2];
    my @b = @a.clone;
    @b[0] = 5;
    say @a, @b;
    say @a eqv [1,[2]], (1,2) eqv [1,2], @a === @a, [1] === [1], 1 === 1, "a" === "a", 1.5 === 1.5, @a =:= @a;
}

{
    my @a;
    say @a.pop.defined;
    try (1,2).push(1);
    say $!.message;
    try { (1,2)[0] = 5 };
    say $!.message;
    my $i = -1;
    try @a[$i].Str;
    say $!.message;
}

{
    my $x;
    $x.push(1);
    say $x;
    my $y;
    $y[1] = 2;
    say $y;
    say 5[0], 5.elems, 5.list, Any.elems, Int.list, "a".keys;
    say (1,2)[5];
}

{
    say flat(1,(2,(3,4)),[5,[6]]);
    say (1,(2,3)).flat.elems;
    say [1,[2,3]].flat;
    say (|(1,2),3);
    say join('-', 1, (2,3));
    say (1,2).fmt('%02d', ',');
    say list(1,2), elems([1]);
}

{
    say 1 xx 3;
    say [0 xx 2] xx 2;
    say (1 xx *)[^2];
    say |(1,2) xx 2;
    say (1..200).list;
    say [Any, Int, Nil];
    say (Nil, Mu);
    say [1,[2,[3]]].deepmap(* + 1);
}

{
    my @m = [1,2],[3,4];
    say @m[1][0];
    say @m.map(*.sum);
    for @m -> [$a, $b] { say $a + $b };
    for @m -> @r { say @r };
    say @m>>.sum;
    say @m.map(*.Slip);
    say ([Z] @m);
    say @m.flat;
}

{
    my $x = (1,2,3);
    for $x { say $_ };
    for @$x { print $_ };
    say $x.elems;
    my @a = $x;
    say @a.elems;
    my @b = $x<>;
    say @b;
    say $x[0];
    say ($x, 1).flat.elems;
    my $e = Empty;
    say (1, $e).elems;
}

{
    my @a = 1..3;
    say @a[1.5], @a["1"], @a[True];
    say @a[(0,1),2];
    say @a[*-1, 0];
    say @a.head(10);
    say @a[5] // 'd';
    say @a.first(9).defined;
    my $r = 0..1;
    say @a[|$r];
    say @a[^Inf];
    say @a[2...0];
    say @a.keys.reverse;
    say (my @e)[*-1].^name;
}
