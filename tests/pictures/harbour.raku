# A harbour: vessels, cargo, berths and the people who work them.
enum Tide <low rising high falling>;
subset Tonnage of Int where * > 0;

role Registered {
    has Str $.callsign = 'none';
    method registration { "reg $!callsign" }
}
role Journal {
    has @.entries;
    method record($what) { @!entries.push($what); self }
}
role Inspectable does Journal {
    method checklist { ... }
    method inspect { self.record('inspected ' ~ self.checklist.join(', ')) }
}
role Afloat {
    has $.draught = 3;
    method can-enter(Tide $tide) { $!draught < 5 + 2 * $tide.value }
}
role Powered[$fuel] {
    method fuel { $fuel }
    method move { "steams on $fuel" }
}
role Rigged {
    has $.masts = 2;
    method move { "sails with $!masts masts" }
}
role Hold[::T] {
    has T @.load;
    multi method stow(T $item) { @!load.push($item); self }
    multi method stow(@items) { self.stow($_) for @items; self }
}
role Hold[::T, Int $most] does Hold[T] {
    method is-full { self.load.elems >= $most }
}
role Weighed {
    has Tonnage $.tonnes = 1;
}
role Chilled {
    has $.degrees = -18;
    method checklist { <seal thermostat> }
}
role Hazardous does Inspectable {
    method warning { 'keep clear' }
}
role Billable {
    method rate { ... }
    method bill($days) { $days * self.rate }
}
role Crewed {
    has @.crew;
    method muster { @!crew.elems }
}
role Licensed does Registered {
    method may-board { True }
}

class Cargo does Weighed { method checklist { ('manifest',) } }
class Container is Cargo does Registered { }
class Reefer is Container does Chilled does Inspectable { }
class Drum is Cargo does Hazardous { method checklist { <label lid> } }
class Person { has $.name }
class Pilot is Person does Licensed { }
class Docker is Person does Billable { method rate { 200 } }

class Vessel does Afloat does Registered does Journal {
    method describe { self.^name }
}
class Ship is Vessel does Crewed does Billable {
    method rate { 900 }
    method describe { callsame() ~ ' with ' ~ self.muster ~ ' hands' }
}
class Freighter is Ship does Powered['diesel'] does Hold[Container, 3] { }
class Tanker is Ship does Powered['diesel'] does Hold[Drum] does Hazardous {
    method checklist { <valves hull> }
    method rate { 2 * callsame }
}
class Ferry is Ship does Powered['batteries'] does Hold[Person] { }
class Ketch is Vessel does Rigged { }
class Motorsailer is Vessel does Rigged does Powered['petrol'] {
    method move { self.Rigged::move ~ ', or motors' }
}
class Tug is Vessel does Powered['diesel'] does Crewed { }
class Berth does Hold[Vessel, 1] does Billable { method rate { 50 } }

my $ship = Freighter.new(callsign => 'OXQ2', draught => 8, crew => [Pilot.new(name => 'Ida')]);
$ship.stow([Reefer.new(tonnes => 20).inspect, Container.new(tonnes => 12)]);
say $ship.describe;
say $ship.can-enter(high), ' ', $ship.is-full;
say Tanker.new.bill(3);
say Motorsailer.new.move;
say Berth.new.stow($ship).is-full;
say (Ketch.new but Crewed).muster;
