# Junctions, and calls that are threaded over them.

class Junction is Mu {
    describes <Mu $!eigenstates str $!type ValueObjAt $!WHICH>;
    from 'composites::JUNCTION_METHODS', <Bool*>;
    from 'Mu', <Real* WHICH*>;
    from 'output::METHODS', <put*>;
    from 'object::METHODS', <sink>;
    lacking <AUTOTHREAD BOOLIFY-ACCEPTS* INFIX-TWO THREAD>;
    unlisted <Stringy FALLBACK>;

    multi method new(Str $kind, \values) { %(:&any, :&all, :&one, :&none){$kind}(values.list) }
    multi method new(\values, Str :$type!) { self.new($type, values) }
    multi method gist(Junction:D:) { __junction-kind(self) ~ '(' ~ __eigenstates(self).map(-> Mu \value { value.gist }).join(', ') ~ ')' }
    multi method raku(Junction:D:) { __junction-kind(self) ~ '(' ~ __rakus(__eigenstates(self)) ~ ')' }
    multi method Str(Junction:D:) { __thread(self, -> Mu \value { value.Str }) }
    method Stringy(Junction:D:) { self.Str }
    multi method Numeric(Junction:D:) { __thread(self, -> Mu \value { value.Numeric }) }
    multi method defined(Junction:D:) { __thread(self, -> Mu \value { value.defined }).Bool }
    multi method ACCEPTS(Junction:D: Mu \topic) {
        __junction-verdict(self, topic, __thread(self, -> Mu \value { value.ACCEPTS(topic) }))
    }
    method CALL-ME(Junction:D: |arguments) { __thread(self, -> Mu \value { value.(|arguments) }) }
    method FALLBACK(Junction:D: $name, |arguments) { __thread(self, -> Mu \value { value."$name"(|arguments) }) }
    multi method Int(Junction:D:) { __thread(self, -> Mu \value { value.Int }) }
    multi method map(Junction:D: |arguments) { (self,).map(|arguments) }
    multi method iterator(Junction:D:) { (self,).iterator }
}

class Whatever {
    from 'Mu', <Capture>;

    multi method ACCEPTS(Whatever:D: Mu \topic) { True }
    multi method raku(Whatever:D:) { '*' }
    multi method Str(Whatever:D:) { '*' }
}

sub __thread(Mu \junction, &call) {
    my \results = __buffer();
    for __eigenstates(junction) -> \value { __add(results, call(value)) }
    __same-junction(junction, results)
}

# `all` and `none` are threaded before `any` and `one`, wherever they stand.
sub __autothread(&code, $position, |arguments) {
    my \values = arguments.list;
    return __thread(arguments.hash{$position}, -> Mu \value { code(|values, |arguments.hash, |Pair.new($position, value)) })
        if $position ~~ Str;
    my $place = $position;
    for $position ..^ values.elems -> \index {
        my \kind = __junction-kind(values[index]);
        if kind eq 'all' || kind eq 'none' { $place = index; last }
    }
    my \kinds = values.map(-> Mu \value { __junction-kind(value) }).List if &code.name eq 'infix:<~>';
    if kinds && kinds[0] eq kinds[1] && kinds[0] ne 'one' {
        return __same-junction(values[0], __items(__eigenstates(values[0]) X~ __eigenstates(values[1])));
    }
    __thread(values[$place], -> Mu \value {
        my \replaced = __buffer();
        for ^values.elems -> \index { __add(replaced, index == $place ?? value !! values[index]) }
        code(|replaced, |arguments.hash)
    })
}

sub __concatenate(|parts) { my $text := ''; for parts.list -> \part { $text := $text ~ part }; $text }
