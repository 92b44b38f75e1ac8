my @a = <a b c>;
try @a[0]:v = "z";
say @a[2, *-1]:delete;
say @a;
my %h = a => 1;
say (try %h<a>:exists:k) // $!.^name;
my $i = -1;
say @a[$i][*-1] // 42;
