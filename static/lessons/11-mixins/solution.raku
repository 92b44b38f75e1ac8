class Dog {
    has $.name;
    method speak { 'woof' }
}
role Loud {
    method speak { callsame.uc ~ '!' }
}

sub excite($dog) { $dog but Loud }

my $rex = Dog.new(name => 'Rex');
my $loud = excite($rex);
say $loud.^mro;
say $loud.speak;
say $rex.speak;
