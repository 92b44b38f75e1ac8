subset Name of Str();
subset Port of Int:D() where 1..65535;

for Str, Str(), Name, Name:D -> \type {
    my $flags = type.^archetypes;
    say type.^name, ': ',
        <inheritable coercive definite>.grep({ $flags."$_"() });
}

sub greet(Name:D $name) { $name.raku }
say greet(42);
