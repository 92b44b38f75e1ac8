# Numbers: what builtins/arithmetic.rs and builtins/numbers.rs leave to be written in terms of them.

constant pi = 3.141592653589793e0;
constant π = 3.141592653589793e0;
constant tau = 6.283185307179586e0;
constant τ = 6.283185307179586e0;
constant e = 2.718281828459045e0;
constant 𝑒 = 2.718281828459045e0;
constant Inf = 1e999;
constant NaN = Inf - Inf;
constant $__TOLERANCE = 1e-15;

enum Order (Less => -1, Same => 0, More => 1);
constant Less = Order::Less;
constant Same = Order::Same;
constant More = Order::More;

subset UInt of Int where { !.defined || $_ >= 0 };

role Numeric {
    multi method Numeric(Any:D:) { self }
    multi method Bool(Any:D:) { self != 0 }
    multi method gist(Any:D:) { self.Str }
    multi method ACCEPTS(Any:D: Any \topic) { topic.defined && ((try topic == self) // False) }
    method succ() { self + 1 }
    method pred() { self - 1 }
}

# A class that does Real needs only a Bridge method, which gives a built-in number.
role Real does Numeric {
    multi method Real(Any:D:) { self }
    multi method Str(Any:D:) { self.Bridge.Str }
    method Bridge() { self.Num }
    method Num() { self.Bridge.Num }
    method Int() { self.Bridge.Int }
    method Rat(|epsilon) { self.Bridge.Rat(|epsilon) }
    method abs() { self < 0 ?? -self !! self }
    method sign() { sign(self) }
    method conj() { self }
    method isNaN() { False }
    method floor() { floor(self) }
    method ceiling() { ceiling(self) }
    method truncate() { truncate(self) }
    method round(|scale) { round(self, |scale) }
    method sqrt() { sqrt(self) }
    method exp(|base) { exp(self, |base) }
    method log(|base) { log(self, |base) }
    method sin() { sin(self) }
    method cos() { cos(self) }
    method tan() { tan(self) }
}

role Rational[::NuT = Int, ::DeT = Int] does Real {
    has NuT $.numerator;
    has DeT $.denominator;
    method new(\numerator = 0, \denominator = 1) {
        my $lowest = FatRat.new(numerator, denominator);
        self.bless(numerator => $lowest.numerator, denominator => $lowest.denominator)
    }
    method nude() { ($!numerator, $!denominator) }
    method Num() { ($!numerator / $!denominator).Num }
    multi method Str(Any:D:) { ($!numerator / $!denominator).Str }
}

augment class Cool {
    multi method Int(Cool:D:) { __numeric-then(self, 'Int') }
    multi method Int(Nil:U:) { self.Numeric }
    multi method Num(Cool:D:) { __numeric-then(self, 'Num') }
    multi method Real(Cool:D:) { __numeric-then(self, 'Real') }
    multi method Rat(Cool:D:) { __numeric-then(self, 'Rat') }
    multi method FatRat(Cool:D:) { __numeric-then(self, 'FatRat') }
    multi method UInt(Cool:D:) {
        my $whole = self.Int;
        $whole < 0 ?? __out-of-range('Coercion to UInt', $whole, '0..^Inf') !! $whole
    }
    method sign() { sign(self) }
    method rand() { self * rand }
    method conj() { self.Numeric }
}

# A Failure is passed on rather than thrown, so that `'x'.Int // 0` works.
sub __numeric-then(\value, $method) {
    my $number := value.Numeric;
    $number ~~ Failure ?? $number !! $number."$method"()
}

sub __out-of-range($what, $got, $range) { Failure.new(X::OutOfRange.new(:$what, :$got, :$range)) }

augment class Int {
    method new(\value = 0, *%) { __box(self, value.Int) }
    multi method WHICH(Int:D:) { ValueObjAt.new(self.^name ~ '|' ~ __unbox(self)) }
    method base(Int:D: $radix, $digits = 0) { __base(self, $radix, $digits ~~ Whatever ?? 0 !! $digits, 0) }
    method polymod(Int:D: *@divisors) { __polymod(self, @divisors) }
    method expmod(Int:D: $exponent, $modulus) { expmod(self, $exponent, $modulus) }
    method lsb(Int:D:) { lsb(self) }
    method msb(Int:D:) { msb(self) }
    method narrow(Int:D:) { self }
    method isNaN() { False }
}

augment class Num {
    method new(\value = 0e0, *%) { __box(self, value.Num) }
    multi method WHICH(Num:D:) { ValueObjAt.new(self.^name ~ '|' ~ __unbox(self)) }
    method base(Num:D: $radix, $digits?) { __base(self, $radix, $digits, (1e8.log / $radix.log).Int) }
    method polymod(Num:D: *@divisors) { __polymod(self, @divisors) }
    method narrow(Num:D:) { self.abs < Inf && self.Int =~= self ?? self.Int !! self }
    method isNaN(Num:D:) { self != self }
}

augment class Rat {
    method new(Int:D \numerator = 0, Int:D \denominator = 1) { __box(self, (numerator.FatRat / denominator).Rat) }
    multi method WHICH(Rat:D:) { ValueObjAt.new(self.^name ~ '|' ~ self.nude.join('/')) }
    method nude(Rat:D:) { (self.numerator, self.denominator) }
    method norm(Rat:D:) { self }
    method base(Rat:D: $radix, $digits?) { __base(self, $radix, $digits, __places(self, $radix)) }
    method polymod(Rat:D: *@divisors) { __polymod(self, @divisors) }
    method narrow(Rat:D:) { self.denominator == 1 ?? self.numerator !! self }
    method isNaN(Rat:D:) { !self.numerator && !self.denominator }
}

augment class FatRat {
    method new(Int:D \numerator = 0, Int:D \denominator = 1) { __box(self, numerator.FatRat / denominator) }
    multi method WHICH(FatRat:D:) { ValueObjAt.new(self.^name ~ '|' ~ self.nude.join('/')) }
    method nude(FatRat:D:) { (self.numerator, self.denominator) }
    method base(FatRat:D: $radix, $digits?) { __base(self, $radix, $digits, __places(self, $radix)) }
    method narrow(FatRat:D:) { self.denominator == 1 ?? self.numerator !! self }
    method isNaN(FatRat:D:) { !self.numerator && !self.denominator }
}

augment class Bool {
    multi method Str(Bool:D:) { __unbox(self) ?? 'True' !! 'False' }
    multi method gist(Bool:D:) { __unbox(self) ?? 'True' !! 'False' }
    multi method raku(Bool:D:) { 'Bool::' ~ self.key }
    multi method WHICH(Bool:D:) { ValueObjAt.new('Bool|' ~ self.value) }
    multi method ACCEPTS(Bool:D: Mu \topic) { self }
    method key(Bool:D:) { __unbox(self) ?? 'True' !! 'False' }
    method value(Bool:D:) { __unbox(self) ?? 1 !! 0 }
    method enums() { Map.new((False => 0, True => 1)) }
    method pick(|count) { (False, True).pick(|count) }
    method roll(|count) { (False, True).roll(|count) }
    method succ() { True }
    method pred() { False }
}

sub __places($fraction, $radix) {
    $fraction.denominator < $radix ** 6 ?? 6 !! $fraction.denominator.log($radix).ceiling + 1
}

sub __base($number, $radix, $digits, $usual) {
    return __out-of-range('base argument to base', $radix, '2..36') unless 2 <= $radix <= 36;
    return __in-base($number, $radix, $usual, True) without $digits;
    return __out-of-range('digits argument to base', $digits, '0..1073741824') if $digits < 0;
    __in-base($number, $radix, $digits, False)
}

sub __polymod($number, @divisors) {
    return __out-of-range('invocant to polymod', $number, '0..^Inf') if $number < 0;
    my $rest = $number;
    my $endless = @divisors.is-lazy;
    __gather {
        for @divisors -> $divisor {
            last if $endless && !$rest;
            my $remainder = $rest % $divisor;
            __emit +$remainder;
            $rest = (($rest - $remainder) / $divisor).narrow;
        }
        __emit +$rest if $rest || !$endless;
    }
}

# Runs can be repeated exactly, so the random numbers always start from the same seed.
constant __RANDOM = [20_151_225];
sub rand() { (__RANDOM[0] = __RANDOM[0] * 48_271 % 2_147_483_647) / 2_147_483_647e0 }
sub srand(Int:D $seed) { __RANDOM[0] = $seed.expmod(5, 2_147_483_647) || 1; $seed }

sub sign(\value) { value > 0 ?? 1 !! value < 0 ?? -1 !! value == 0 ?? 0 !! NaN }
sub lsb(Int:D $number) { $number ?? ($number +& -$number).abs.base(2).chars - 1 !! Nil }
sub msb(Int:D $number) {
    return Nil unless $number;
    $number > 0 ?? $number.base(2).chars - 1 !! $number == -1 ?? 0 !! msb(+^$number) + 1
}

sub infix:<mod>(\left, \right) { left - (left div right) * right }
sub infix:<gcd>(\left, \right = left) { __gcd(left, right) }
sub infix:<lcm>(\left = 1, \right = 1) { left == 0 ?? 0 !! abs(left.Int * right.Int) div __gcd(left, right) }
sub prefix:<+^>(\value) { -1 - value.Int }
sub infix:<?&>(Mu \left = True, Mu \right = True) { left.Bool && right.Bool }
sub infix:<?|>(Mu \left = False, Mu \right = False) { left.Bool || right.Bool }
sub infix:<?^>(Mu \left = False, Mu \right = False) { left.Bool != right.Bool }
sub prefix:<?^>(Mu \value) { !value }
sub infix:<=~=>(\left, \right, :$tolerance = $*TOLERANCE) {
    my $scale = left == 0 || right == 0 ?? 1 !! abs(left) max abs(right);
    left == right || abs(left - right) < $scale * $tolerance
}

class X::Numeric::DivideByZero is Exception {
    has $.using;
    has $.details;
    has $.numerator;
    method message() {
        ('Attempt to divide', $!numerator || Empty, 'by zero', $!using ?? "using $!using" !! Empty, $!details // Empty).join(' ')
    }
}
class X::Numeric::CannotConvert is Exception { has $.source; has $.target; has $.reason; }
class X::Numeric::Uninitialized is Exception { has $.type; }
class X::NoZeroArgMeaning is Exception { has $.name; }
