# Values that are a number and a string at once, as `<42>` is.

class IntStr is Allomorph is Int { }
class RatStr is Allomorph is Rat { }
class NumStr is Allomorph is Num { }

augment class Allomorph {
    method new(Real:D $number, Str:D $text) { __allomorph(self, $number, $text) }
    multi method Str(Allomorph:D:) { __unbox(self) }
    multi method Numeric(Allomorph:D:) { $!number<> }
    multi method Real(Allomorph:D:) { $!number<> }
    multi method Int(Allomorph:D:) { $!number.Int }
    multi method Bool(Allomorph:D:) { $!number.Bool }
    multi method raku(Allomorph:D:) { self.^name ~ ".new({$!number.raku}, {self.Str.raku})" }
    multi method WHICH(Allomorph:D:) { ValueObjAt.new((self.^name, $!number.WHICH, self.Str.WHICH).join('|')) }
    multi method ACCEPTS(Allomorph:D: Any \topic) {
        (topic ~~ Str && topic !~~ Numeric || $!number.ACCEPTS(topic))
            && (topic ~~ Numeric && topic !~~ Str || self.Str.ACCEPTS(topic))
    }
    method succ(Allomorph:D:) { $!number.succ }
    method pred(Allomorph:D:) { $!number.pred }
}

sub val($text) {
    return $text.map({ val($_) }).List if $text ~~ List;
    return $text<> unless $text ~~ Str:D;
    my $number = $text eq '' ?? 0 !! __parse-number($text) // return $text<>;
    __allomorph($number ~~ Int ?? IntStr !! $number ~~ Rat ?? RatStr !! NumStr, $number, $text)
}
