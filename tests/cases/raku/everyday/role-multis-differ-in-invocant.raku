class A {};
class B {};
role X { multi method m(A:U:) { 1 }; multi method m(B:U:) { 2 } };
say (B but X).m;
say (A but X).m;
