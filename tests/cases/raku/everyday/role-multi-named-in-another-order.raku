role R { multi method m(:$a, :$b) { "r" } };
class C does R { multi method m(:$b, :$a) { "c" ~ (callsame() // "") } };
say C.m;
