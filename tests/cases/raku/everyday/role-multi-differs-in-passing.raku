role R { multi method m(Int $x) { "r" } };
class C does R { multi method m(Int $x is copy) { "c" } };
say (try C.m(1)) // $!.^name;
