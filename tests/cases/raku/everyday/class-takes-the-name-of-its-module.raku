module A::B { class A::B { method m { 1 } } };
say A::B.HOW.^name;
say A::B.^name;
