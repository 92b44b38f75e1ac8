my $t = True;
say \(:a($t)).raku, \(:a).raku;
say \(1, :a($t)) eqv \(1, :a);
say \(:a, :b) eqv \(:b, :a), \(1) eqv \(2);
