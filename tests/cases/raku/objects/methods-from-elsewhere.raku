class Greeter { method CALL-ME($self, $name) { "{$self.^name} greets $name" } }
class Host { }
Host.^add_method('greet', Greeter.new);
Host.^add_method('broken', [1, 2]);
Host.^compose;
say Host.greet('Ada');
say (try Host.broken) // 'a list cannot be called';

role Rolls { method roll-on { 'rolling' } }
role Steers does Rolls { method steer { 'steering' } }
class Cart does Steers { }
class Driver { has $.cart handles Steers = Cart.new }
say Driver.new.steer, ' ', Driver.new.roll-on;

class Shed { our method open { }; method close { } }
say &Shed::open.defined, ' ', &Shed::close.defined;

for '5!Date::secret', 'only sub () { }', 'multi method () { }' {
    try .EVAL;
    say $!.^name;
}
