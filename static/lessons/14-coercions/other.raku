class Fahrenheit { has $.degrees }
class Celsius {
    has $.degrees;
    multi method COERCE(Real $degrees) { self.new(:$degrees) }
    multi method COERCE(Fahrenheit $f) { self.COERCE(($f.degrees - 32) / 1.8) }
}
sub report(Celsius() $t) { "$t.degrees() °C" }
say report(Fahrenheit.new(degrees => 32));
