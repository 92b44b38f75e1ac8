# A call is refused at compile time only if its arguments' types settle the matter.
sub attempt($code) { try $code.EVAL; say $! ?? $!.message.lines[0] !! 'compiled' }
attempt 'sub f(Int $n) { }; f("a") if False';
attempt 'f(1, 2) if False; sub f($only) { }';
attempt 'multi f(Int $n) { }; multi f(Str $s) { }; f(1.5) if False';
attempt 'sub f(Int $n) { }; my Cool $maybe; f($maybe) if False';
attempt 'sub f(Int() $n) { }; f("1") if False';
