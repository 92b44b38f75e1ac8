my str $s = 1.WHICH;
say $s;
