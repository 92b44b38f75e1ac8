# A definite wraps a subset, which wraps a coercion, which
# wraps Int. Three flags show through wrappers: generic,
# coercive and definite.
subset Even of Int() where * %% 2;

sub halve(Even:D $number) { $number div 2 }

say halve(42);

my $flags = Even:D.^archetypes;
say "definite: ", so $flags.definite;
say "coercive: ", so $flags.coercive;
say "nominal:  ", so $flags.nominal;
