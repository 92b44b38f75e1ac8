class Fruit { }
class Apple is Fruit { }
role Crate[::T] { }
class Bushel does Crate[Apple] { }
sub press($crate) {
    die 'not fruit' unless $crate ~~ Crate[Fruit];
    'juice'
}
say press(Bushel.new);
