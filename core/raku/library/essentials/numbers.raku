# Numbers: what builtins/arithmetic.rs and builtins/numbers.rs leave to be written in terms of them.

class FatRat is Cool does Rational[Int,Int] {
    from 'numbers::METHODS', <raku* Rat FatRat>;
    from 'numbers::RATIONAL_METHODS', <numerator denominator>;
    lacking <UPGRADE-RAT>;
}

class Int is Cool does Real {
    describes <bigint $!value>;
    from '__Bounded', <Range bits byte int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64>;
    from '__Text', <uniname* uniprop* unimatch* unival*>;
    from 'numbers::METHODS', <Str* raku* Bool* Int Num Bridge Rat FatRat ACCEPTS*>;
    from 'numbers::FUNCTIONS', <abs floor ceiling round* is-prime sqrt*>;
    from 'Mu', <Capture>;
    from 'strings::FUNCTIONS', <chr*>;
    from 'Cool', <sign>;
    lacking <power-down power-up>;

    multi method new(\value = 0, *%) { __box(self, value.Int) }
    multi method WHICH(Int:D:) { ValueObjAt.new(self.^name ~ '|' ~ __unbox(self)) }
    multi method base(Int:D: $radix, $digits = 0) { __base(self, $radix, $digits ~~ Whatever ?? 0 !! $digits, 0) }
    method expmod(Int:D: $exponent, $modulus) { expmod(self, $exponent, $modulus) }
    method lsb(Int:D:) { lsb(self) }
    method msb(Int:D:) { msb(self) }
    method narrow(Int:D:) { self }
}

class Num is Cool does Real {
    describes <num $!value>;
    from '__Bounded', <Range bits>;
    from '__Trigonometry', <
        sec* cosec cotan sech* cosech* cotanh* asec* acosec acotan asinh* acosh* atanh* asech* acosech* acotanh*
    >;
    from 'numbers::METHODS', <Str* raku* Bool* Int Num Bridge Rat FatRat succ pred>;
    from 'numbers::FUNCTIONS', <
        abs floor ceiling is-prime sqrt* sin* cos* tan* asin* acos* atan* sinh* cosh* tanh* log* atan2* exp*
    >;
    from 'Mu', <Capture>;
    from 'Cool', <rand sign>;
    lacking <UPGRADE-RAT divzero modzero>;

    multi method new(\value = 0e0, *%) { __box(self, value.Num) }
    multi method WHICH(Num:D:) { ValueObjAt.new(self.^name ~ '|' ~ __unbox(self)) }
    method narrow(Num:D:) { self.abs < Inf && self.Int =~= self ?? self.Int !! self }
    method isNaN(Num:D:) { self != self }
}

role Numeric {
    from '__Trigonometry', <roots>;
    from 'numbers::FUNCTIONS', <log2 log10 log exp>;
    lacking <DUMP*>;

    multi method Numeric(Any:D:) { self }
    multi method Bool(Any:D:) { self != 0 }
    multi method gist(Any:D:) { self.Str }
    multi method ACCEPTS(Any:D: Any \topic) { topic.defined && ((try topic == self || topic != topic && self != self) // False) }
    method succ() { self + 1 }
    method pred() { self - 1 }
    method FatRat() { self.Rat.FatRat }
}

class Rat is Cool does Rational[Int,Int] {
    from 'numbers::METHODS', <raku* Rat FatRat>;
    from 'numbers::RATIONAL_METHODS', <numerator denominator>;
}

role Rational[::NuT = Int, ::DeT = NuT] does Real {
    has NuT $.numerator;
    has DeT $.denominator;
    from '__Bounded', <Range base-repeating>;
    from 'numbers::METHODS', <Int Num Str* Bool* succ pred raku*>;
    from 'numbers::FUNCTIONS', <floor ceiling round* is-prime>;

    method new(Int:D \numerator = 0, Int:D \denominator = 1) {
        my \lowest = numerator.FatRat / denominator;
        return __box(self, self ~~ Rat ?? lowest.Rat !! lowest) if self ~~ Rat || self ~~ FatRat;
        self.bless(numerator => lowest.numerator, denominator => lowest.denominator)
    }
    method nude(Rational:D:) { (self.numerator, self.denominator) }
    multi method WHICH(Rational:D:) { ValueObjAt.new(self.^name ~ '|' ~ self.nude.join('/')) }
    method norm(Rational:D:) { self }
    method base(Rational:D: $radix, $digits?) { __base(self, $radix, $digits, __places(self, $radix)) }
    method narrow(Rational:D:) { self.denominator == 1 ?? self.numerator !! self }
    method isNaN(Rational:D:) { !self.numerator && !self.denominator }
}

# A class that does Real needs only a Bridge method, which gives a built-in number.
role Real does Numeric {
    from '__Trigonometry', <
        sec cosec cotan sech cosech cotanh asec acosec acotan asinh acosh atanh asech acosech acotanh cis
        unpolar Complex
    >;
    from 'numbers::FUNCTIONS', <
        floor ceiling truncate round sqrt* sin cos tan asin acos atan sinh cosh tanh log atan2 exp
    >;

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
    method base(Real:D: $radix, $digits?) { __base(self, $radix, $digits, (1e8.log / $radix.log).Int) }
    method polymod(Real:D: +@divisors) { __polymod(self, @divisors) }
    method rand() { self * rand }
}

class X::Numeric::CannotConvert is Exception {
    has $.target;
    has $.reason;
    has $.source;
    from '__Told', <message>;
}

class X::Numeric::DivideByZero is Exception {
    has $.using;
    has $.details;
    has $.numerator;

    method message() {
        ('Attempt to divide', $!numerator || Empty, 'by zero', $!using ?? "using $!using" !! Empty, $!details // Empty).join(' ')
    }
}

class Bool is Int {
    describes <str $!key int $!value>;
    from 'numbers::METHODS', <Bool* Real*>;
    from 'Int', <new>;
    foreign <key value>;
    unlisted <WHICH>;

    multi method Str(Bool:D:) { self ?? 'True' !! 'False' }
    multi method gist(Bool:D:) { self ?? 'True' !! 'False' }
    multi method raku(Bool:D:) { 'Bool::' ~ (self ?? 'True' !! 'False') }
    method Int(Bool:D:) { self ?? 1 !! 0 }
    method Numeric(Bool:D:) { self ?? 1 !! 0 }
    multi method WHICH(Bool:D:) { ValueObjAt.new('Bool|' ~ self.value) }
    multi method ACCEPTS(Bool:D: Mu \topic) { self }
    method key(Bool:D:) { __unbox(self) ?? 'True' !! 'False' }
    method value(Bool:D:) { __unbox(self) ?? 1 !! 0 }
    method enums() { Map.new((False => 0, True => 1)) }
    multi method pick(|count) { (False, True).pick(|count) }
    multi method roll(|count) { (False, True).roll(|count) }
    method succ() { True }
    method pred() { False }
}

class X::Numeric::Uninitialized is Exception {
    has Numeric $.type;
    from '__Told', <message>;
}

class X::NoZeroArgMeaning is Exception {
    has $.name;
    from '__Told', <message>;
}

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
subset UInt of Int where { !.defined || $_ >= 0 };

# A Failure is passed on rather than thrown, so that `'x'.Int // 0` works.
sub __numeric-then(\value, $method) {
    my $number := value.Numeric;
    $number ~~ Failure ?? $number !! $number."$method"()
}

sub __out-of-range($what, $got, $range) { Failure.new(X::OutOfRange.new(:$what, :$got, :$range)) }

sub __places($fraction, $radix) {
    $fraction.denominator < $radix ** 6 ?? 6 !! $fraction.denominator.log($radix).ceiling + 1
}

sub __base($number, $radix, $digits, $usual) {
    return __out-of-range('base argument to base', $radix, '2..36') unless 2 <= $radix <= 36;
    return __in-base($number, $radix, $usual, True) without $digits;
    return __out-of-range('digits argument to base', $digits, '0..1073741824') if $digits < 0;
    __in-base($number, $radix, $digits, False)
}

sub __polymod($number, @given) {
    my @divisors := @given[0] ~~ Seq ?? @given[0].list !! @given;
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
    left == right && abs(left) == Inf || abs(left - right) < $scale * $tolerance
}
