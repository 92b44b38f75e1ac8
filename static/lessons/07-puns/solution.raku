role Point {
    has $.x = 0;
}

class Pixel does Point { }

my $origin = Pixel.new;

say $origin.^name;
say Pixel.^mro;
