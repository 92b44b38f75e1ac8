enum Light <Red Amber Green>;
multi action(Red) { 'stop' }
multi action(Light $other) { "go on $other" }
say action($_) for Red, Green;
say Light.keys.sort, Light.values.sort;

my $crossing = 'crossing' but Amber;
say $crossing.Light, ' ', $crossing.can('Amber').so;
say ('junction' but Light(Amber)).Amber;
