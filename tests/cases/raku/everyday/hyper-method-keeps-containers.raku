class A { has $.x is rw };
my @a = A.new(x => 1),;
@a».x »=» 5;
say @a;
@a».x»++;
say @a;
