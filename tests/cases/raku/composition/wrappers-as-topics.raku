role Holds[::T] { }
class Box does Holds[Int] { }
sub fits(Mu \topic, Mu \matcher) { topic ~~ matcher }
say fits Box:D, Box:D;
say fits Box:U, Box:U;
say fits Box:D(Cool), Box:D;
say fits Box(Cool), Holds[Int];
say fits Box(Cool), Holds[Cool];
my \coercion = Box(Int);
try coercion.^can('new');
say $!.^name;
