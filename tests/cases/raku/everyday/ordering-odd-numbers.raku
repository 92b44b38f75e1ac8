say NaN cmp Inf, Inf cmp NaN, 0/0 cmp NaN, 5.1 cmp (5^..10), <123> cmp <0123>;
say (3, NaN, 1, Inf).sort;
my $x = "100";
say --$x;
