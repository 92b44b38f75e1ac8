sub f(Str(Cool:D) $x) { $x };
try f(Cool);
say $!.^name;
say $!.message;
