say 1/3, ' ', (1/3).raku, ' ', 0.125.raku, ' ', 3.0, ' ', 3.0.raku, ' ', (22/7).nude, ' ', 0.5.numerator, 0.5.denominator;
say 2.567.round(0.01), ' ', 2.567e0.round(0.1), ' ', (-2.5).round, ' ', 2.5.Int, ' ', (-2.5).ceiling;
say (4/2).narrow.^name, ' ', 2e0.narrow.^name, ' ', 2.5e0.narrow.^name, ' ', pi.Rat, ' ', 0.25e0.Rat.raku;
say Rat.new(2, 4), ' ', FatRat.new(1, 3) ** 50, ' ', ((1/3) ** 50).^name, ' ', 0.5.FatRat.raku, ' ', 0.5.WHICH;
say 1e15, ' ', 1e-5, ' ', 1e0 / 3, ' ', 1e3.raku, ' ', Inf, ' ', -Inf, ' ', NaN, ' ', NaN == NaN, ' ', NaN.isNaN, ' ', NaN ~~ NaN;
say pi, ' ', e, ' ', tau, ' ', sin(0), ' ', cos(0), ' ', atan2(1, 1), ' ', exp(1), ' ', log(e), ' ', 2 ** 0.5, ' ', sqrt(-1);
say 0.1e0 + 0.2e0 == 0.3e0, ' ', 0.1e0 + 0.2e0 =~= 0.3e0, ' ', 5.5 % 2, ' ', 1.5.succ, ' ', Num.new(2).raku;
say 2.5.base(2), ' ', (1/3).base(10, 3), ' ', 255.base(16, 2), ' ', 3.14159.fmt('%.2f'), ' ', 1e0.WHICH;
