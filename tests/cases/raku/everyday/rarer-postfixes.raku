my @a = 1, 2;
say @a\[1];
say 10¯²;
my $f = -> $x { $x + 1 };
say 1.&$f();
