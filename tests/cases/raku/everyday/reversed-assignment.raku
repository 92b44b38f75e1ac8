my $a = 1;
10 R+= $a;
say $a;
my $text = 'b';
$text [R~]= 'a';
say $text;
