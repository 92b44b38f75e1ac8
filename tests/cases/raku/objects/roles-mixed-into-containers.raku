role Unit[$name] { method unit { $name } }
role Counted { has $.reads is rw = 0 }

multi trait_mod:<is>(Variable:D $variable, :$measured!) { $variable.var.VAR does Unit[$measured] }
multi trait_mod:<is>(Attribute:D $attribute, :$measured!) { $attribute.container.VAR does Unit[$measured] }

my $length is measured('m');
my @weights is measured('kg') = 3, 4;
say $length.VAR.unit, ' ', $length.VAR.name;
say "@weights[] @weights.unit()";
say (try $length = 2) // 'a mixed Scalar is no longer a container';

sub fresh { my @seen does Counted; @seen.push(1); say @seen, @seen.^name }
fresh for ^2;

class Trip { has @.legs is measured('km'); has %.stops does Counted }
my ($short, $long) = Trip.new(legs => 1), Trip.new(legs => (5, 8));
say .legs, .legs.unit for $short, $long;
say $short.stops ~~ Counted;
