class Celsius is Int { method warm { self > 20 } }
my $heat = Celsius.new(25);
say $heat, ' ', $heat.warm, ' ', $heat + 1, ' ', ($heat + 1).^name, ' ', $heat.raku, ' ', $heat.Str, ' ', $heat.is-prime;
class Name is Str { method initial { self.substr(0, 1) } }
my $name = Name.new(value => 'Ann');
say $name, ' ', $name.initial, ' ', $name ~ '!', ' ', $name.uc.^name, ' ', $name eq 'Ann', ' ', $name.raku, ' ', $name.Str.^name;
my $answer = 42 but 'forty-two';
say $answer, ' ', "$answer", ' ', $answer + 1, ' ', $answer ~ '', ' ', ?(0 but True), ' ', ('a' but role { method loud { self.uc } }).loud;
class Length { has $.metres; method Numeric { $!metres }; method Real { $!metres }; method Str { "{$!metres}m" } }
my $length = Length.new(metres => 2.5);
say $length + 1, ' ', $length == 2.5, ' ', $length < 3, ' ', -$length, ' ', $length ~ '!', ' ', $length eq '2.5m', ' ', sprintf('%s', $length);
class Ratio does Real { has $.value; method Bridge { $!value.Num } }
my $half = Ratio.new(value => 0.25);
say $half + 1, ' ', $half < 1, ' ', $half.sqrt, ' ', $half, ' ', $half.Int, ' ', $half.Rat, ' ', $half ~~ Numeric, ' ', ?$half, ' ', $half.abs;
class Word is Cool { method Str { 'word' }; method Numeric { 16 } }
say Word.new.uc, ' ', Word.new.chars, ' ', Word.new.sqrt, ' ', Word.new.contains('or');
class Step { has $.n; method succ { Step.new(n => $!n + 1) }; method pred { Step.new(n => $!n - 1) } }
my $step = Step.new(n => 1);
$step++;
++$step;
$step--;
say $step.n;
enum Colour <Red Green>;
say Green + 1, ' ', Green ~ '!', ' ', Green.chars, ' ', Green == 1, ' ', Red < Green, ' ', sprintf('%s %d', Green, Green);
say 1 + (1 | 2), ' ', so('a' eq 'a' | 'b'), ' ', 'a' ~ ('b' & 'c'), ' ', so(3 > all(1, 2));
