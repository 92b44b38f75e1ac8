role Inner { }
role Sized[:$size = 3] does Inner { }
role Typed[::T] does Inner { }
say Sized.^roles.map(*.^name);
say Typed.^roles.map(*.^name);
say Sized ~~ Inner;
say Typed ~~ Inner;
