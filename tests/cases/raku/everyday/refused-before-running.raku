use MONKEY-SEE-NO-EVAL;
for 'sub f(::T, ::T) { }', '-> $a: { }', 'class MY { }', 'my @a;
sub f { @a[-1] }', 'my @a;
sub f { @a[0..-1] }', 'class A { };
new A', '"a" !~ 1', '1 for 1 for 2', '1 ?? 2, 3 !! 4', 'without 1 { } else { }' { try EVAL $_; say $!.^name };
