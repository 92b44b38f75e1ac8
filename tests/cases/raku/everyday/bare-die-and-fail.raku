sub f { try die "a"; die() };
try f;
say $!.message;
sub g { try die "b"; fail };
say g().exception.message;
sub h { die };
try h;
say $!.message;
