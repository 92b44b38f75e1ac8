# Values that are a number and a string at once, as `<42>` is.

class Allomorph is Str {
    has $!__number;
    from '__Text', <samemark samespace>;
    from 'strings::FUNCTIONS', <chomp fc flip lc tc tclc trim trim-leading trim-trailing uc words>;
    from 'Cool', <chop comb samecase split subst subst-mutate substr-rw>;
    from 'substrings::FUNCTIONS', <substr>;
    lacking <narrow>;
    unlisted <__number>;

    method Str(Allomorph:D:) { __unbox(self) }
    multi method Bool(Allomorph:D:) { $!__number.Bool }
    multi method raku(Allomorph:D:) { self.^name ~ ".new({$!__number.raku}, {self.Str.raku})" }
    multi method WHICH(Allomorph:D:) { ValueObjAt.new((self.^name, $!__number.WHICH, self.Str.WHICH).join('|')) }
    multi method ACCEPTS(Allomorph:D: Any \topic) {
        topic ~~ Numeric ?? $!__number.ACCEPTS(topic) !! topic ~~ Str ?? self.Str.ACCEPTS(topic)
            !! self.Str.ACCEPTS(topic) && $!__number.ACCEPTS(topic)
    }
    method succ(Allomorph:D:) { $!__number.succ }
    method pred(Allomorph:D:) { $!__number.pred }
    method __number() { $!__number<> }
}

class IntStr is Allomorph is Int {
    multi method Int(IntStr:D:) { self.Allomorph::__number.Int }
    multi method Numeric(IntStr:D:) { self.Allomorph::__number<> }
    multi method Real(IntStr:D:) { self.Allomorph::__number<> }
    method new(Real:D $number, Str:D $text) { __allomorph(self, $number, $text) }
}

class NumStr is Allomorph is Num {
    multi method Int(NumStr:D:) { self.Allomorph::__number.Int }
    multi method Numeric(NumStr:D:) { self.Allomorph::__number<> }
    multi method Real(NumStr:D:) { self.Allomorph::__number<> }
    method new(Real:D $number, Str:D $text) { __allomorph(self, $number, $text) }
}

class RatStr is Allomorph is Rat {
    from 'Mu', <Capture>;
    from 'numbers::METHODS', <Rat>;

    multi method Int(RatStr:D:) { self.Allomorph::__number.Int }
    multi method Numeric(RatStr:D:) { self.Allomorph::__number<> }
    multi method Real(RatStr:D:) { self.Allomorph::__number<> }
    method new(Real:D $number, Str:D $text) { __allomorph(self, $number, $text) }
}

sub val($text) {
    return $text.map({ val($_) }).List if $text ~~ List;
    return $text<> unless $text ~~ Str:D;
    my $number = $text eq '' ?? 0 !! __parse-number($text) // return __unless-complex($text);
    __allomorph($number ~~ Int ?? IntStr !! $number ~~ Rat ?? RatStr !! NumStr, $number, $text)
}

sub __unless-complex($text) {
    my \number = $text.trim.ends-with('i') && $text.trim.chars > 1 && $text.trim.substr(*-2, 1) le '9' ?? $text.Numeric !! Nil;
    number.defined ?? ComplexStr.new(number, $text) !! $text<>
}
