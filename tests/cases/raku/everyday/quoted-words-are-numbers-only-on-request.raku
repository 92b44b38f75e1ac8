my $a = '1 2';
say qqww{$a}.raku;
say «$a».raku;
