role R { multi method m(Int $x --> Str) { "r" } };
class C does R { multi method m(Int $x) { "c" } };
say (try C.m(1)) // $!.^name;
