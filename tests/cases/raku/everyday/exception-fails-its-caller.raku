class E is Exception { method message { "m" } };
sub f { E.new.fail; say "no" };
say f.defined;
class B { method fail { 3 } };
sub g { say B.fail; 4 };
say g;
