class Fruit { }
class Apple is Fruit { }
role Crate[::T] { }

class Bushel does Crate[Apple] { }
class Punnet does Crate[Apple] { }

sub press(Crate[Fruit] $crate) { 'juice' }
say press(Bushel.new);
