{
    say 1..5, (1..5).list, ^3, 1^..^4, (1^..^4).list, ('a'..'e').list, (1..*), (1..0).elems, (1.5..4).list;
    say (1..5).raku, ('a'..'c').raku;
    put 1..3;
    say (1..10).sum, (1..5)[1], (1..5).reverse, (1..5).minmax, (1..5).bounds;
}

{
    say 3 ~~ 1..5, 5 ~~ 1..^5, 2.5 ~~ 1..3, 'b' ~~ 'a'..'c', "3" ~~ 1..5, 2..3 ~~ 1..5, 7 ~~ 1..*, -1 ~~ *..0, "x" ~~ 1..2;
    my @a = 1,2;
    say 0..^@a, ^@a;
    say ('aa'..'bb').list;
    say ('A'..'E').join;
}

{
    say (1..3) + 1, (1..3) * 2, (1..3) - 1;
    say (1..3) eqv (1..3), (1..3) == 3;
    say ?(1..0);
}

{
    say 1...5;
    say 5...1;
    say 1,3...9;
    say 1,2,4...64;
    say (1,1,*+*...*)[^8];
    say 'a'...'e';
    say 1...^4;
    say (1, * * 2 ... * > 20);
    say 10,8...1;
    say 1...3...1;
    say (1,2...*).head(3);
    say 0,0.5...2;
}

{
    enum C <r g b>;
    say (b, r).sort;
    say (r..b).list;
    say C.enums.sort(*.value);
    say (r,g).max;
    my %h{C} = (r) => 1;
    say %h;
    say <a b c>[g];
    say (r => 1).raku;
}
