class Point { has $.x; has $.y; submethod TWEAK { say 'built' } }
my $runs = 0;
my $point = Point{ x => ++$runs, y => 2 };
my $copy = $point.clone;
say $point, ' ', $point.so, ' ', $copy.defined;
say $point.y, ' ', $copy.defined;
say $copy.x, ' ', $point.x;
say Point.WHENCE;
