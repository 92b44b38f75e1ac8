sub f(Int:D @a) { 1 };
my Int @a = 1;
say (try f(@a)) // "no";
