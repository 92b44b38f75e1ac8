use nqp;
my int $i = 0;
nqp::while(1, nqp::stmts((last unless $i < 3), ++$i));
say $i;
