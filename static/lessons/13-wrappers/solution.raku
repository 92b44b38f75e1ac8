subset Digit of Int:D where 0..9;

say 7 ~~ Digit;
say 10 ~~ Digit;
say Int ~~ Digit;
say Digit.^nominalize;
