subset Port of Int:D() where 1..65535;

say so Port.^archetypes.coercive;
say so Port.^archetypes.definite;

sub listen(Port $port) { $port.raku }
say listen('80');
