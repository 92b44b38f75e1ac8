class Celsius {
    has $.degrees;
    multi method COERCE(Real $degrees) {
        self.new(:$degrees)
    }
}

class Fahrenheit {
    has $.degrees;
}

sub report(Celsius() $t) { "$t.degrees() °C" }

say report(21);
say (try report(Fahrenheit.new(degrees => 212)))
    // 'no way to convert';
