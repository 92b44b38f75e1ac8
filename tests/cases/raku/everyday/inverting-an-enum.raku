enum P <A B>;
say P.invert.sort;
enum Q (C => [1, 2], D => [3]);
say Q.invert.sort;
