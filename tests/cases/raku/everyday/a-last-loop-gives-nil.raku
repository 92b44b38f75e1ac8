sub f { for 1..3 { $_ * 2 } };
say f;
sub g { my $i = 0; print $i while $i++ < 2 };
say g;
say (1, 2).map({ for 1..2 { $_ } });
sub h { do for 1..3 { $_ * 2 } };
say h;
sub k { ($_ for 1..2) };
say k;
