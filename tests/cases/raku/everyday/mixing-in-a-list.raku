role A { };
role B { };
say (5 but (A, B)).^name;
my $list = (1, "a");
say (5 but $list).List;
say (True but (1, 2).list).List;
say (True but (1, "x")).Str;
