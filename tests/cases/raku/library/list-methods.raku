{
    say (1..5).map(* * 2);
    say (1..6).map(-> $a, $b { $a + $b });
    say (1..5).grep(* %% 2);
    say (1,"a",2.5).grep(Int);
    say <a b c>.grep("b", :k);
    say <a b>.map({ ($_, 1) }).flat;
}

{
    say (1..9).first(* > 3);
    say (1..9).first(* > 30);
    say <a b c>.first('b', :k);
    say (1..9).first(* < 4, :end);
    say <a b>.first(:kv);
}

{
    say (1..5).map({ next if $_ == 2; last if $_ == 4; $_ });
    say (1..3).map({ Empty });
    say (1..3).map({ |($_, $_) });
    say (1..4).map({ $_ if $_ > 2 });
}

{
    my @a = 1,2,3;
    @a.map({ $_++ });
    say @a;
    $_ *= 2 for @a;
    say @a;
    @a .= reverse;
    say @a;
    @a = @a.sort;
    say @a;
}

{
    say (3,1,2).sort;
    say <bb a ccc>.sort(*.chars);
    say (3,1,2).sort({ $^b <=> $^a });
    say (3,1,2).sort(-*);
    say (b=>1,a=>2).sort;
    say <b a c>.sort({ .chars, $_ });
    say sort(3,1,2);
    say sort { $^b cmp $^a }, <a b>;
}

{
    say (3,1,2).min, (3,1,2).max, <aa b>.max(*.chars), ().min, (1,5,3).minmax;
    say min(1,2), max(1,2,3), 1 max 5, 2 min 1;
    say (1..4).sum, sum(1,2);
    say max(<aa b>, :by(*.chars));
}

{
    say (1..7).rotor(3);
    say (1..7).rotor(3, :partial);
    say (1..4).rotor(2 => -1);
    say (1..7).batch(3);
    say (1..7).rotor(1,2);
    say (1..7).rotor(2=>1);
}

{
    say (1,1,2,1).unique, (1,1,2,1).squish, (1,1,2,1).repeated, <a A b>.unique(:as(*.lc));
    say <a b>.kv, <a b>.pairs, <a b>.keys, <a b>.antipairs, <a b>.values;
}

{
    say (1..5).head, (1..5).head(2), (1..5).tail, (1..5).tail(2), (1..5).skip(3), (1..5).head(*-1), (1..5).tail(*-1), ().head;
    say (1..4).list.rotate(1), (1,2,3).reverse;
}

{
    say (1..4).reduce(* + *);
    say (1..4).reduce(&infix:<*>);
    say (1..4).produce(&[+]);
    say ().reduce(&[+]);
    say reduce { $^a ~ $^b }, <a b c>;
}

{
    say (1..6).classify({ $_ % 2 ?? 'odd' !! 'even' });
    say (1..4).categorize({ $_ %% 2 ?? <e n> !! 'n' });
    say <a b>.classify({ 1 }, :as(*.uc));
}

{
    say (1,2,3).combinations(2);
    say (1,2,3).permutations;
    say (1,2).combinations;
}

{
    say (1,2) ~~ (1,2), (1,2) ~~ (Int,*), [1] ~~ (), () ~~ (), (1,2) cmp (1,3), 1 cmp 2, "b" cmp "a", 1 before 2, (1,2) == 2;
}

{
    my @a = 1,2,3;
    say @a.kv.map({ "$^a:$^b" });
    say @a.pairs.grep(*.value > 1).map(*.key);
    say @a.map({ $_ => 1 }).hash;
    say %(@a Z=> <a b c>);
    say @a.join;
    say so @a.grep(9);
    say @a.grep(9).elems;
    while @a { print @a.shift };
    say '';
    @a = ();
    say @a;
    @a = Empty;
    say @a;
    @a = Nil;
    say @a;
}

{
    my @q;
    push @q, 1, 2;
    unshift @q, 0;
    say pop(@q), shift(@q);
    say map({ $_ + 1 }, @q);
    say grep { $_ }, 0, 1;
    say first * > 1, 1..5;
    say keys {a=>1};
    say reverse 1..3;
    say sort <b a>;
    say sort(1);
    say any(@q) == 1;
}

{
    say (1..3).map({ $_ }).Bool;
    say ~(1..3).map(* + 1);
    say (1..3).map(* + 1) eqv (2,3,4).Seq;
    say (1,2).Seq ~~ (1,2);
    say [1,2] == [3,4];
    say <a b>.Str.chars;
    say (1,2).Real;
    say (1..3).Array;
    say (1,2).List.WHAT;
    say Array.new(1,2), List.new(1,2);
    say Array, Hash, List.raku, Seq.gist;
}

{
    say (1,2).map({ ($_, 1) }).raku;
    say (1,2).map({ [$_] }).raku;
    say (1 => [2]).raku;
    say ((1,2),(3,4)).map(-> ($a, $b) { $a * $b });
    say <a b>.map(*.uc).reverse.join;
    say (1..3).map(&sqrt).elems;
    say (1..4).grep({ $^a < $^b }).elems;
    say "a b".words.map(*.tc);
    say (1,2).sum / 2;
}

{
    class P { has $.x };
    my @p = P.new(x=>2), P.new(x=>1);
    say @p.sort(*.x);
    say @p.min(*.x);
    say @p>>.x;
    say @p.map(*.x).sum;
    say @p.first(*.x == 1);
    say @p.classify(*.x > 1){True};
    say @p[0] (elem) @p;
    say @p.Set.elems;
    say P.new(x=>1) eqv @p[1];
    say @p.raku;
}
