role Holder[::V] { }
role Shelf[::T] does Holder[T] { }

my \open = Shelf.^candidates[0].^roles[0];
for open, Holder[Int] -> \type {
    say type.^name, ' generic: ',
        so type.^archetypes.generic;
}

sub couple($first, $second) { "$first & $second" }

say couple(1, 2);
my @mixed = 1, 'b';
say (try couple(|@mixed)) // 'refused';
