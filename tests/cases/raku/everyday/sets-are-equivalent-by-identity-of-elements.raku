class A { has $.a }
my $one = A.new(a => 5);
say Set($one) eqv Set(A.new(a => 5));
say Set($one) eqv Set($one);
say set(1, 2) eqv set(2, 1), ' ', bag(1, 1) eqv bag(1), ' ', set(1) eqv set('1');
