# A role has no instances and no subclasses. When it is
# used as a class, a class of the same name, its pun, is
# made to stand in for it.
role Point {
    has Int $.x = 0;
}

class Pixel is Point { }

my $point = Point.new(x => 3);
say $point.x;
say Point.HOW.^name;
say $point.HOW.^name;
say Pixel.^mro[1] =:= $point.WHAT;
