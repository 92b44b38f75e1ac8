say slip(1, 2), 3;
say Empty, 1;
put slip(1, 2), 3;
my @a = 1, 2;
say |@a, 3;
