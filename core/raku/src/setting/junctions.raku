# Junctions, and calls that are threaded over them.

sub __thread(Mu \junction, &call) {
    my \results = __buffer();
    for __eigenstates(junction) -> \value { __add(results, call(value)) }
    __same-junction(junction, results)
}

# `all` and `none` are threaded before `any` and `one`, wherever they stand.
sub __autothread(&code, $position, |arguments) {
    my \values = arguments.list;
    my $place = $position;
    for $position ..^ values.elems -> \index {
        my \kind = __junction-kind(values[index]);
        if kind eq 'all' || kind eq 'none' { $place = index; last }
    }
    __thread(values[$place], -> Mu \value {
        my \replaced = __buffer();
        for ^values.elems -> \index { __add(replaced, index == $place ?? value !! values[index]) }
        code(|replaced, |arguments.hash)
    })
}

sub __concatenate(|parts) { my $text := ''; for parts.list -> \part { $text := $text ~ part }; $text }

augment class Junction {
    multi method new(Str $kind, \values) { %(:&any, :&all, :&one, :&none){$kind}(values.list) }
    multi method new(\values, Str :$type!) { self.new($type, values) }
    method gist(Junction:D:) { __junction-kind(self) ~ '(' ~ __eigenstates(self).map(-> Mu \value { value.gist }).join(', ') ~ ')' }
    method raku(Junction:D:) { __junction-kind(self) ~ '(' ~ __rakus(__eigenstates(self)) ~ ')' }
    method Str(Junction:D:) { __thread(self, -> Mu \value { value.Str }) }
    method Stringy(Junction:D:) { self.Str }
    method Numeric(Junction:D:) { __thread(self, -> Mu \value { value.Numeric }) }
    method defined(Junction:D:) { __thread(self, -> Mu \value { value.defined }).Bool }
    method ACCEPTS(Junction:D: Mu \topic) { __thread(self, -> Mu \value { value.ACCEPTS(topic) }).Bool }
    method CALL-ME(Junction:D: |arguments) { __thread(self, -> Mu \value { value.(|arguments) }) }
    method FALLBACK(Junction:D: $name, |arguments) { __thread(self, -> Mu \value { value."$name"(|arguments) }) }
}

augment class Whatever {
    method ACCEPTS(Whatever:D: Mu \topic) { True }
    method raku(Whatever:D:) { '*' }
    method gist(Whatever:D:) { '*' }
    method Str(Whatever:D:) { '*' }
}
