role R { multi method m($x is rw) { "rw" } };
class C does R { multi method m($x) { "ro" } };
my $v;
say C.m($v), C.m(1);
