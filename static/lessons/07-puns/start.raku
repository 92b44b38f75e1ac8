role Point {
    has $.x = 0;
}

class Pixel is Point { }

my $origin = Point.new;

say $origin.^name;
say $origin.HOW.^shortname;
say $origin.WHAT =:= Point;
say $origin.WHAT =:= Pixel.^mro[1];
