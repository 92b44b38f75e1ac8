my $e = <a b>;
say "x.b" ~~ /'.' @$e $/;
