sub postfix:<k>($a) { $a * 1000 };
sub postfix:<V>($a) { "$a V" };
say 4kV;
sub infix:<l>($a, $b, $c) { "($a$b$c)" };
say [l] 1..5;
