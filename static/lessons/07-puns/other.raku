role Point { has $.x = 0 }
class Place does Point { }
class Pixel is Place { }
my Point $origin = Place.new;
say $origin.x;
