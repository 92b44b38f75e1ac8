my $s;
say do for 1..3 { $s += $_ };
my $i = 0;
say do while $i < 3 { ++$i };
