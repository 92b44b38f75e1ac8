class Celsius {
    has $.degrees;
    multi method COERCE(Real $degrees) {
        self.new(:$degrees)
    }
}

class Fahrenheit {
    has $.degrees;
    method Celsius {
        Celsius.new(degrees => ($!degrees - 32) * 5 / 9)
    }
}

sub report(Celsius() $t) { "$t.degrees() °C" }

say report(21);
say (try report(Fahrenheit.new(degrees => 212)))
    // 'no way to convert';
