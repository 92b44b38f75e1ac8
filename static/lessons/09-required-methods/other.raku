role Measured { method area { !!! } }
role Shape does Measured {
    method describe { self.name ~ ' of area ' ~ self.area }
}
class Square does Shape { has $.side; has $.name = 'square'; has $.area = $!side * $!side }
class Puddle does Shape { has $.name = 'puddle'; has $.area = 0 }
say Puddle.new.describe;
