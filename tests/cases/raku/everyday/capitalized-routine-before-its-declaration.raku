sub D(&c) { c() };
sub f { Debug { say 1 } };
sub Debug(&c) { c() };
f;
