{
    my @a = 1..*;
    say @a[3];
    say @a.is-lazy;
    say @a;
    say (1..*).map(* + 1).head(3);
    say (1..*).grep(*.is-prime)[^4];
    say (1..*).map(* + 1);
    my @b = lazy 1,2;
    say @b[1];
}

{
    my $s = (1..3).map(* + 1);
    say $s.WHAT;
    say $s.raku;
    say $s[1];
    say $s.elems;
    say $s.List.raku;
    say (1,2).Seq.Array.raku;
    say slip(1,2).raku, Empty.raku;
}

{
    my $s = (1..3).map(* + 1);
    for @$s { print $_ };
    for @$s { print $_ };
    my \t = (1,2).map(* + 1);
    my @a = t;
    try { my @b = t };
    say $!.^name;
}

{
    my @g = gather { take 1; take $_ for 2..3; take (4,5) };
    say @g;
    say (gather { my $i; loop { take ++$i } }).head(2);
    say gather { (1,2).map({ take $_ * 2 }) };
}

{
    my $i = (1,2).iterator;
    say $i.pull-one, $i.pull-one, $i.pull-one =:= IterationEnd;
    say $i ~~ Iterator;
}

{
    sub f(*@a) { @a[2] };
    say f(1..*);
    say (0, |(1..*))[^3];
    sub g(+@a) { @a.elems };
    say g((1,2)), g($(1,2)), g(1,2,3);
}

{
    class N { has @.k; has $.v; method walk { $!v, |@!k.map({ |.walk }) } };
    my $n = N.new(v=>0);
    $n = N.new(v=>$_, k=>[$n]) for 1..400;
    say $n.walk.elems;
}

{
    sub d($n) { $n ?? 1 + (1,).map({ d($n-1) }).sum !! 0 };
    say d(500);
    sub e($n) { gather { take $n; if $n { take $_ for e($n-1) } } };
    say e(300).elems;
}
