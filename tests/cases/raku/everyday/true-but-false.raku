my $v = True but False;
say ~$v;
say $v;
say ?$v;
say +$v;
