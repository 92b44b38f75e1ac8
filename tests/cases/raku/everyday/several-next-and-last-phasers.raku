for 1..2 { NEXT say 'n1'; NEXT say 'n2'; LAST say 'l1'; LAST say 'l2'; .say };
sub f { ENTER say 'enter'; PRE { say 'pre' }; 1 };
f;
