role Doubler { multi method CALL-ME(::?ROLE:U: \value) { value * 2 } };
say Doubler(2);
role Loud { say 'body for ', ::?CLASS.^name };
class C does Loud { };
say Loud(C.new).^name;
role Needy { method m { ... } };
class D does Needy { method m { } };
say (try Needy(D.new)) // 'its pun cannot be made';
say Metamodel::ClassHOW.HOW ~~ Metamodel::ClassHOW;
