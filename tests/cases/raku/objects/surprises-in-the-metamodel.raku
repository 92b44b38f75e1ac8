# A hyper arrow before a metamethod is ignored.
say (1, 'a')».^name;

# An attribute's own compose runs before the roles are applied, and again after.
multi trait_mod:<is>(Attribute $attribute, :$counted!) {
    $attribute does role { method compose(|) { say 'composing ', self.name; callsame } }
}
class Tally { has $.n is counted = 1 }
say Tally.new.n;

# A type check shows the start of the value's .raku.
class Parcel { has $.contents }
sub weigh(Int $grams) { }
for Parcel.new, Parcel.new(contents => 'a very long list of things') -> $parcel {
    try weigh($parcel);
    say $!.message;
}
