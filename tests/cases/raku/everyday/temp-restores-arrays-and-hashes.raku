my @x = 1;
my %h = a => 1;
{ temp @x = 5, 6; temp %h = b => 1; say @x, %h };
say @x, %h;
{ let @x = 9; Nil };
say @x;
