multi bump(int $n is rw) { 'native' }
multi bump(Int $n is rw) { 'boxed' }
multi bump(Int $n) { 'value' }
my int $native = 1;
my $boxed = 1;
say bump($native), ' ', bump($boxed), ' ', bump(1);

sub pair-up([$left, $right?]) { $right.^name }
say pair-up([1]);

multi trim-all(Int $n where * > 0) { my &next = nextcallee; 'positive ' ~ next($n + 1) }
multi trim-all(Int $n where * < 10) { my &next = nextcallee; 'small ' ~ next($n * 2) }
multi trim-all($n) { $n }
say trim-all(3);

multi depth(@nested) { 1 + &?ROUTINE.dispatcher.(@nested[0]) }
multi depth($) { 0 }
say depth([[[1],],]);
