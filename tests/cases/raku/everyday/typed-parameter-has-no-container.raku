class A { }
sub f(Int $a, $b, A $c, Cool $d, Int $e is copy) { say ($a.VAR.^name, $b.VAR.^name, $c.VAR.^name, $d.VAR.^name, $e.VAR.^name) }
f(1, 1, A.new, 1, 1);
