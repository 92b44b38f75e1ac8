{
    say [+] 1..4;
    say [*] ();
    say [~] <a b>;
    say [<] 1,2,3;
    say [max] 1,5,2;
    say [\+] 1..4;
    say [**] 2,3,2;
    say [&&] 1,0;
    say [||] 0,2;
    say [//] Any,3;
    say [-] 5;
    say [,] 1,2;
    say [==] ();
    say ([\*] 1..*)[^4];
    say [R-] 1,5;
}

{
    say (1,2) Z <a b>;
    say <a b> Z=> 1,2;
    say (1,2) Z+ (3,4);
    say (1,2) X <a b>;
    say <a b> X~ 1,2;
    say (1,2) Z (3,4) Z (5,6);
    say zip((1,2),(3,4));
    say [Z] (1,2),(3,4);
    say (1..*) Z <a b>;
    say roundrobin((1,2),(3,));
    say zip((1,2),(3,4), :with(&[+]));
    say 2 X* 1,2;
}

{
    say (1,2) >>+<< (3,4);
    say [1,2] >>*>> 2;
    say 1 <<+<< (1,2);
    say (1,2,3) <<+>> (1,2);
    say <a b>>>.uc;
    say [[1,2],[3]]>>.elems;
    say [[1,2],[3]]>>.succ;
    say {a=>1}>>.succ;
    say {a=>1} >>+<< {a=>2,b=>1};
    my @a = 1,2;
    @a >>+=>> 1;
    say @a;
    @a>>++;
    say @a;
}

{
    say 1 R- 3;
    say 1 !== 2, 1 !eqv 1;
    my &f = (* + 1) o (* * 2);
    say f(3);
    my @a = 1;
    @a ,= 2;
    say @a.elems;
    my $m = 1;
    $m max= 4;
    say $m;
}

{
    say (1,2) X (3,4) X (5,);
    say (1,2) Z~ <a b> Z~ <c d>;
    say [+] ();
    say [\~] <a b>;
    say [min] ();
    say [lt] <a b>;
    say [Z+] (1,2),(3,4);
    say [X~] <a b>, <c d>;
    my @a = 1,2;
    say [+] @a>>.abs;
    for @a Z <a b> -> ($n, $l) { print "$n$l" };
    say '';
    say [(|)] set(1), set(2);
    say [o](* + 1, * * 2)(3);
}
