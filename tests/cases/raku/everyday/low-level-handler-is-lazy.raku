use nqp;
say nqp::handle(1, 'CATCH', die 'unused');
say nqp::handle((die 'a'), 'CATCH', 2);
