say Rat.^roles.map(*.^name);
say 1.5 ~~ Rational[Int,Int];

class Share { has Int $.numerator; has Int $.denominator }

say Share ~~ Rational;
