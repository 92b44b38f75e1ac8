say Rat.^roles.map(*.^name);
say 1.5 ~~ Rational[Int,Int];

class Share does Rational[Int,Int] { }

say Share ~~ Rational;
