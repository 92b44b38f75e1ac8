role Shape {
    method name { ... }
    method area { ... }
    method describe { "$.name of area $.area" }
}

class Square does Shape {
    has $.side;
    method name { 'square' }
    method area { $!side ** 2 }
}

class Puddle does Shape {
    has $.name = 'puddle';
    method area { 0 }
}

say Square.new(side => 3).describe;
say (try Puddle.new.describe) // 'a puddle has no area';
