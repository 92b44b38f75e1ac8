# `but` copies an object into a new subclass that does the
# role.
class Dog {
    method speak { 'woof' }
}
role Loud {
    method speak { callsame().uc ~ '!' }
}

my $quiet = Dog.new;
my $loud  = $quiet but Loud;

say $quiet.speak;
say $loud.speak;
say $loud.^name;
