# Complex numbers.

class Complex is Cool does Numeric {
    has num $.re;
    has num $.im;
    from '__Trigonometry', <sec cosec cotan sech cosech cotanh asec acosec acotan acosh atanh asech acosech acotanh>;
    unlisted <__operate Bridge>;

    multi method new(Real \real = 0, Real \imaginary = 0) { self.bless(re => real.Num, im => imaginary.Num) }
    method reals(Complex:D:) { $!re, $!im }
    multi method Bool(Complex:D:) { $!re != 0 || $!im != 0 }
    multi method Str(Complex:D:) { $!re ~ ($!im.Str.starts-with('-') ?? '' !! '+') ~ $!im ~ ($!im.abs < Inf ?? 'i' !! '\i') }
    multi method raku(Complex:D:) { '<' ~ self.Str ~ '>' }
    multi method WHICH(Complex:D:) { ValueObjAt.new("{self.^name}|$!re|$!im") }
    multi method Real(Complex:D:) { __real-part(self, Real) }
    method Complex() { self }
    method Num(Complex:D:) { __real-part(self, Num) }
    method Int(Complex:D:) { __real-part(self, Int) }
    multi method Rat(Complex:D:) { __real-part(self, Rat) }
    multi method FatRat(Complex:D:) { __real-part(self, FatRat) }
    method narrow(Complex:D:) { $!im =~= 0 ?? $!re.narrow !! $!re =~= 0 ?? Complex.new(0, $!im) !! self }
    method isNaN(Complex:D:) { $!re.isNaN || $!im.isNaN }
    method abs(Complex:D:) { ($!re * $!re + $!im * $!im).sqrt }
    method conj(Complex:D:) { Complex.new($!re, -$!im) }
    method polar(Complex:D:) { self.abs, $!im.atan2($!re) }
    method floor(Complex:D:) { Complex.new($!re.floor, $!im.floor) }
    method ceiling(Complex:D:) { Complex.new($!re.ceiling, $!im.ceiling) }
    method truncate(Complex:D:) { Complex.new($!re.truncate, $!im.truncate) }
    multi method round(Complex:D: $scale = 1) { Complex.new($!re.round($scale), $!im.round($scale)) }
    multi method exp(Complex:D:) { $!re.exp.unpolar($!im) }
    multi method log(Complex:D:) { Complex.new(self.abs.log, self.polar[1]) }
    multi method sqrt(Complex:D:) {
        my \imaginary = ((self.abs - $!re) / 2).sqrt;
        Complex.new(((self.abs + $!re) / 2).sqrt, $!im < 0 ?? -imaginary !! imaginary)
    }
    method roots(Complex:D: Int() $count) {
        return NaN if $count < 1;
        return self if $count == 1;
        (^$count).map({ (self.abs ** (1e0 / $count)).unpolar((self.polar[1] + $_ * 2 * pi) / $count) })
    }
    method cis(Complex:D:) { self.cos + self.sin * i }
    method sin(Complex:D:) { Complex.new($!re.sin * $!im.cosh, $!re.cos * $!im.sinh) }
    method cos(Complex:D:) { Complex.new($!re.cos * $!im.cosh, -$!re.sin * $!im.sinh) }
    method tan(Complex:D:) { self.sin / self.cos }
    method sinh(Complex:D:) { -i * (i * self).sin }
    method cosh(Complex:D:) { (i * self).cos }
    method tanh(Complex:D:) { -i * (i * self).tan }
    method asin(Complex:D:) { -i * (self * i + (1 - self * self).sqrt).log }
    method acos(Complex:D:) { pi / 2 - self.asin }
    method atan(Complex:D:) { ((1 - self * i).log - (1 + self * i).log) * i / 2 }
    method asinh(Complex:D:) { (self + (1 + self * self).sqrt).log }
    method __operate($symbol, \left, \right) {
        return Complex.new(-$!re, -$!im) if $symbol eq 'negate';
        return Nil unless left ~~ Cool && right ~~ Cool;
        my (\a, \b, \c, \d) := |left.Complex.reals, |right.Complex.reals;
        given $symbol {
            when '+' { Complex.new(a + c, b + d) }
            when '-' { Complex.new(a - c, b - d) }
            when '*' { Complex.new(a * c - b * d, a * d + b * c) }
            when '/' { d ?? Complex.new((a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d)) !! Complex.new(a / c, b / c) }
            when '**' { right ~~ Int && 0 < right < 65 ?? ([*] left xx right) !! !right ?? Complex.new(1, 0) !! !left ?? Complex.new !! (right * left.Complex.log).exp }
            when '==' { a == c && b == d }
            when 'cmp' { (a <=> c || b <=> d).Int }
            default { Nil }
        }
    }
    method Bridge(Complex:D:) { $!im =~= 0 ?? $!re !! __not-supported('this operation on a complex number') }
}

class ComplexStr is Allomorph is Complex {
    from 'Mu', <Capture>;

    method new(Complex:D $number, Str:D $text) {
        my \made = __box(self, $text);
        __attribute(made, Complex, '$!re') = $number.re;
        __attribute(made, Complex, '$!im') = $number.im;
        __attribute(made, Allomorph, '$!__number') = $number;
        made
    }
    method Complex(ComplexStr:D:) { self.Allomorph::__number }
    multi method Int(ComplexStr:D:) { self.Complex.Int }
    multi method Numeric(ComplexStr:D:) { self.Complex }
    multi method Real(ComplexStr:D:) { self.Complex.Real }
}

constant i = Complex.new(0, 1);

sub postfix:<i>(\number) { number ~~ Complex ?? number * i !! Complex.new(0, number.Real) }

sub __complex($text) {
    $text.trim ~~ / ^ $<real>=[ .*? <-[eE]> <?before <[+\-]>> ]?? $<imaginary>=[ <[+\-]>? [ <[eE]> <[+\-]> | <-[+\-]> ]+? ] '\\'? i $ /
        or __not-supported("the number '$text'");
    Complex.new(+~$<real>, +~$<imaginary>)
}

sub __real-part(\number, Mu \target) {
    fail X::Numeric::Real.new(:target(target), reason => 'imaginary part not zero', source => number,
        engine-message => "Cannot convert {number} to {target.^name}: imaginary part not zero") unless number.im =~= 0;
    target =:= Real ?? number.re !! number.re."{target.^name}"()
}
