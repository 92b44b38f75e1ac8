sub plain { callsame };
try plain;
say $!.^name;
class A { method m { callsame() // 'no more' } };
say A.m;
enum Colour <Red>;
try Colour.new;
say $!.^name;
