role Shape {
    method name { ... }
    method describe { "$.name of area $.area" }
}

class Square does Shape {
    has $.side;
    method name { 'square' }
    method area { $!side ** 2 }
}

class Puddle does Shape {
    has $.name = 'puddle';
}

say Square.new(side => 3).describe;
say (try Puddle.new.describe) // 'a puddle has no area';
