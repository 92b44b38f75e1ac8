subset Even of Int where * %% 2;
subset Digit of Int:D where 0..9;

my Even $number = 4;
say $number.^name;

say Even.HOW.^shortname;
say Even:D.HOW.^shortname;
say Even:D.^base_type;
say Even:D.^nominalize;
