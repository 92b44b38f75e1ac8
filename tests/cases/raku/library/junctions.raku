{
    say 1|2, all(1,2), one(1), none(1,2).raku;
    say so 1 == 1|2;
    say (1|2) + 1;
    say so all(1,2) > 0;
    say 2 ~~ 1|2, 'a' ~~ Int|Str, 3 ~~ none(1,2);
    say <a b>.any.uc;
    say (1|2) + (10&20);
    say "x{1|2}";
    say so 1 != 1|2;
}

{
    sub f(Int $x) { $x * 2 };
    say f(1|2);
    my %h = a => 1;
    say so %h{'a'|'b'}:exists;
    say so (1,2).all ~~ Int;
    say (1|2).WHAT;
    say so any();
    say (Any|1).defined;
    say (1,2,3).grep(1|3);
    say so 'a' eq any <a b>;
}
