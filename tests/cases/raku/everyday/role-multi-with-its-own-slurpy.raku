role R { multi method m($x, *%_) { "r" } };
class C does R { multi method m($x) { "c" } };
say (try C.m(1)) // $!.^name;
