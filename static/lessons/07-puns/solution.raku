role Point {
    has $.x = 0;
}

class Pixel does Point { }

my $origin = Pixel.new;

say $origin.^name;
say $origin.HOW.^shortname;
say $origin.WHAT =:= Point;
say $origin.WHAT =:= Pixel.^mro[1];
