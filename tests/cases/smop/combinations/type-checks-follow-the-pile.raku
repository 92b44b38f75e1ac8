class Animal { }
class Dog is Animal { }
class Puppy is Dog { }
class Pet { }
role Trained { }

my ($rex, $fido) = Puppy.new, Puppy.new;
say $rex ~~ Animal, ' ', $rex ~~ Pet, ' ', $rex ~~ Trained;
Dog.^add_parent(Pet);
$rex does Trained;
say $rex ~~ Animal, ' ', $rex ~~ Pet, ' ', $rex ~~ Trained, ' ', $fido ~~ Trained;
say $rex.HOW === Puppy.HOW, ' ', $rex.^name;

multi kind(Animal $) { 'animal' }
multi kind(Dog $) { 'dog' }
say kind($rex), ' ', kind(Animal.new);
say Dog.clone ~~ Dog, ' ', Dog.clone ~~ Animal;
my $other = $fido but Trained;
say $other ~~ Trained, ' ', $fido ~~ Trained;
