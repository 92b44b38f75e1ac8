# A class's own method beats a role's, and a stub asks the
# class for one.
role Shape {
    has Str $.colour = 'grey';
    method area     { ... }
    method name     { 'shape' }
    method describe { "a $!colour {self.name} of area {self.area}" }
}

class Square does Shape {
    has Int $.side;
    method area { $!side ** 2 }
    method name { 'square' }
}

say Square.new(side => 3, colour => 'red').describe;
