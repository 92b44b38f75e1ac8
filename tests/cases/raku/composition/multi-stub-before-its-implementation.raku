role Inner { multi method m(Int) { 'inner' } }
role Outer does Inner { multi method m(Int) { ... } }
say Outer.m(1);
