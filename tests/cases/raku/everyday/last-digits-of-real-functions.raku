say 3.log, ' ', atanh(0.5), ' ', exp(1) == e;
say 2 ** 0.5, ' ', 1.1.exp, ' ', 0.7.sin, ' ', 10.log10, ' ', 8.log2;
say 0e0 ** 0, ' ', (-8e0) ** (1/3), ' ', 0.log, ' ', Inf.exp, ' ', 2.asin, ' ', atan2(0, 0), ' ', 1e0 ** NaN, ' ', (-2e0) ** 3;
