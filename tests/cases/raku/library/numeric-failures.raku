sub report(&code) {
    try code().Str;
    say $!.^name, ': ', $!.message.lines.head.subst(/ ' in ' .* /, '');
}
report { 0 / 0 };
report { 1 div 0 };
report { 5 % 0 };
report { 5 %% 0 };
report { 1e0 / 0 };
report { 'abc' + 1 };
report { '12x'.Int };
report { Inf.Int };
report { 5.base(40) };
report { 'a'.pred };
report { 'abc'.substr(5) };
report { sprintf '%d %d', 1 };
report { sprintf '%z', 1 };
say (1/0).^name, ' ', (1/0).raku, ' ', (1/0).Num;
my $failure = +'abc';
say $failure.^name, ' ', $failure.defined, ' ', $failure.exception.source, ' ', $failure.exception.pos;
say 'abc'.Int // 'no number';
class Opaque { }
try Opaque.new + 1;
say $!.^name;
try Int + 1;
say $!.^name;
