sub a { constant $x = 1; $x };
sub b { constant $x = 2; $x };
say a, b;
