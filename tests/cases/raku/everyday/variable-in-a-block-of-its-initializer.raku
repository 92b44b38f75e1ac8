my @a = try { @a = 1,2 };
say @a;
