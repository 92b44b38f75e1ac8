role Wheeled { submethod part { 'wheels' } }
class Vehicle { method label { 'vehicle' }; submethod part { 'frame' } }
class Car is Vehicle does Wheeled { method label { 'car' }; submethod part { 'doors' } }
class Boat is Vehicle { method label { die 'sunk' if $*storm; 'boat' } }
class Duck is Car is Boat { method label { 'duck' } }

my $*storm = False;
say Duck.new.WALK('label')().List;
say Duck.new.WALK('label').reverse.invoke.List;
say Duck.new.WALK(:name<label>, |($_ => True))().List for <super ascendant descendant>;
say Duck.new.WALK(:name<label>, omit => { $_ ~~ Boat })().List;
say Duck.new.WALK(:name<label>, include => { $_ ~~ Car })().List;
say Car.new.WALK('part', :roles)().List;
say Car.new.WALK('part', :!submethods).elems;

$*storm = True;
say Duck.new.WALK('label').quiet.invoke.map({ .defined ?? $_ !! .exception.message }).List;
for Duck.new.WALK('label')() { .say; last when 'car' }

class Crate { method contents { |<nuts bolts> } }
say Crate.new.WALK('contents')().List.map(*.^name);
