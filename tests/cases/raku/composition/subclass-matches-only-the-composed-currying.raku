role Holds[::T] { }
class Box does Holds[Int] { }
class Crate is Box { }
say Box ~~ Holds[Cool];
say Crate ~~ Holds[Int];
say Crate ~~ Holds[Cool];
