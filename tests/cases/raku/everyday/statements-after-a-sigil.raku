my @a = 1, 2;
say $(my @b = @a; @b»++; @b);
say @(@b.pop; 2, 3);
say (1; 2);
