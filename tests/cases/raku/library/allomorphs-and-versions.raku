say <42 1.5 1e3 x 1/2>.map(*.^name), ' ', <42 x>.raku, ' ', val('0x10').raku, ' ', val('x').raku;
my $both = <007>;
say $both, ' ', $both + 1, ' ', $both ~ '', ' ', $both.chars, ' ', $both ~~ Int, ' ', $both ~~ Str, ' ', $both.Int.raku, ' ', $both.Str.raku, ' ', ?<0>;
my $named = IntStr.new(3, 'three');
say $named, ' ', $named * 2, ' ', $named.uc, ' ', $named.succ, ' ', 3 ~~ $named, ' ', 'three' ~~ $named, ' ', $named.WHICH;
say v1.2.3, ' ', (v1.2.3).parts, ' ', ~v1.2, ' ', (v1.2).raku, ' ', Version.new('1.0-beta').parts.raku, ' ', v1.2+.plus;
say v1.2 cmp v1.10, ' ', v1.2 == v1.2.0, ' ', v2 > v1.9, ' ', v1.2.3 ~~ v1.*, ' ', v1.3 ~~ v1.2+, ' ', v1.1 ~~ v1.2+, ' ', v1.0.a < v1.0, ' ', v1 eqv v1;
