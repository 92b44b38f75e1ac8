class Counting is Proxy {
    has $.stores;
    method count { ++$!stores }
}
my $held = [];
my $cell := Counting.new(FETCH => -> $ { $held }, STORE => -> $, $new { $held = $new });
$cell = [1];
$cell[1] = 2;
$cell.VAR.count;
say $cell, ' ', $cell.VAR.stores, ' ', $cell.VAR.^name;

role Preset { my $limit; BEGIN $limit = 7; method limit { $limit } }
say Preset.limit;
INIT my $early = 'early';
say $early;
class Base { method name { 'base' } }
class Derived is Base { method name { 'derived ' ~ callsame } }
my $method = Derived.^find_method('name');
say Derived.$method();
class Strict is hidden { method only() { 1 } }
say (try Strict.only(:extra)) // 'refused';
