# The rarer methods of numbers.

role __Trigonometry {
    method sec() { 1 / self.cos }
    method cosec() { 1 / self.sin }
    method cotan() { 1 / self.tan }
    method sech() { 1 / self.cosh }
    method cosech() { 1 / self.sinh }
    method cotanh() { 1 / self.tanh }
    method asec() { (1e0 / self).acos }
    method acosec() { (1e0 / self).asin }
    method acotan() { (1e0 / self).atan }
    method asinh() { self.Real < 0 ?? -(-self).asinh !! (self + (self * self + 1).sqrt).log }
    method acosh() { (self + (self * self - 1).sqrt).log }
    method atanh() { self == 1 ?? Inf !! ((1e0 + self) / (1e0 - self)).log / 2 }
    method asech() { (1e0 / self).acosh }
    method acosech() { (1e0 / self).asinh }
    method acotanh() { (1e0 / self).atanh }
    method cis() { Complex.new(self.cos, self.sin) }
    method unpolar($angle) { Complex.new(self * $angle.cos, self * $angle.sin) }
    method Complex() { my \number = self.Numeric; number ~~ Complex | Failure ?? number !! Complex.new(number, 0) }
    method roots($count) { self.Complex.roots($count) }
}

role __Bounded {
    method Range() {
        return -Inf .. Inf unless self ~~ Int;
        return self =:= UInt ?? 0 ..^ Inf !! -Inf ^..^ Inf unless self.HOW ~~ Metamodel::NativeHOW;
        my \bits = self.^nativesize || 64;
        self.^unsigned ?? 0 .. 2 ** bits - 1 !! -2 ** (bits - 1) .. 2 ** (bits - 1) - 1
    }
    method bits() { self.HOW ~~ Metamodel::NativeHOW ?? self.^nativesize || 64 !! self ~~ Num ?? 64 !! Inf }
    method base-repeating($radix = 10) {
        my ($rest, $digits, %seen) = self.numerator.abs % self.denominator, '';
        while $rest && (%seen{$rest}:!exists) {
            %seen{$rest} = $digits.chars;
            $digits ~= ($rest * $radix div self.denominator).base($radix);
            $rest = $rest * $radix % self.denominator;
        }
        my \start = $rest ?? %seen{$rest} !! $digits.chars;
        ('-' if self < 0) ~ self.abs.Int.base($radix) ~ ('.' if $digits) ~ $digits.substr(0, start), $digits.substr(start)
    }
    method byte() { __wrapped(self.Int, 8, False) }
    method int() { __wrapped(self.Int, 64, True) }
    method int8() { __wrapped(self.Int, 8, True) }
    method int16() { __wrapped(self.Int, 16, True) }
    method int32() { __wrapped(self.Int, 32, True) }
    method int64() { __wrapped(self.Int, 64, True) }
    method uint() { __wrapped(self.Int, 64, False) }
    method uint8() { __wrapped(self.Int, 8, False) }
    method uint16() { __wrapped(self.Int, 16, False) }
    method uint32() { __wrapped(self.Int, 32, False) }
    method uint64() { __wrapped(self.Int, 64, False) }
}

sub sec(\number) { number.sec }
sub cosec(\number) { number.cosec }
sub cotan(\number) { number.cotan }
sub sech(\number) { number.sech }
sub cosech(\number) { number.cosech }
sub cotanh(\number) { number.cotanh }
sub asec(\number) { number.asec }
sub acosec(\number) { number.acosec }
sub acotan(\number) { number.acotan }
sub asinh(\number) { number.asinh }
sub acosh(\number) { number.acosh }
sub atanh(\number) { number.atanh }
sub asech(\number) { number.asech }
sub acosech(\number) { number.acosech }
sub acotanh(\number) { number.acotanh }
sub cis(\number) { number.cis }
sub unpolar(\magnitude, \angle) { magnitude.unpolar(angle) }
sub roots(\number, \count) { number.roots(count) }
