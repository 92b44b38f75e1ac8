# Map, Hash, Pair and Capture.

sub __sorted-pairs(\map) { my \pairs = __items(map.pairs); __sort-by-keys(pairs, pairs.map(-> \pair { pair.key.gist })) }
sub __pair-gists(\map) {
    my \pairs = __items(__sorted-pairs(map));
    pairs.head(100).map(-> \pair { pair.gist }).join(', ') ~ (pairs.elems > 100 ?? ', ...' !! '')
}

augment class Map {
    method gist(Map:D:) { self.^name ~ '.new((' ~ __pair-gists(self) ~ '))' }
    method raku(Map:D \SELF:) {
        my \text = self.^name ~ (self ?? '.new((' ~ __sorted-pairs(self).map(*.raku).join(',') ~ '))' !! '.new');
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
    method Str(Map:D:) { __sorted-pairs(self).join("\n") }
    method hash(Map:D:) { self }
    method Hash(Map:D:) { self ~~ Hash ?? self !! __hash(self) }
    method Capture(Map:D:) { Capture.new(hash => self) }
    method fmt(Map:D: $format = "%s\t%s", $separator = "\n") {
        ($format.subst('%%', '', :g).comb('%').elems == 1 ?? self.keys !! self.pairs).map(*.fmt($format)).join($separator)
    }
    method ACCEPTS(Map:D: Mu \topic) {
        topic ~~ Map ?? self eqv topic
            !! topic ~~ Regex ?? self.keys.first(topic).defined
            !! topic ~~ Positional ?? so self.EXISTS-KEY(topic.any)
            !! so self.EXISTS-KEY(topic)
    }
    method DELETE-KEY(Map:D: \key) { die "Can not remove values from a {self.^name}" }
}

sub __hash-raku(\hash) {
    my \pairs = __rakus(__sorted-pairs(hash));
    my \keyed = __has-object-keys(hash);
    return __sigil(hash) ~ '{' ~ pairs ~ '}' if !keyed && hash.of =:= Mu;
    return __sigil(hash) ~ ':{' ~ pairs ~ '}' if hash.of =:= Mu && hash.keyof =:= Any;
    __sigil(hash) ~ '(my ' ~ hash.of.raku ~ ' %' ~ (keyed ?? '{' ~ hash.keyof.raku ~ '}' !! '') ~ (hash ?? ' = ' ~ pairs !! '') ~ ')'
}

augment class Hash {
    method gist(Hash:D:) { __showing self, '\\', { '{' ~ __pair-gists(self) ~ '}' } }
    method raku(Hash:D \SELF:) { __showing self, '%', { __hash-raku(SELF) } }
    method push(Hash:D: +values, *%ignored) { __add-to-hash(self, values, -> \held, Mu \value { held.push(value) }) }
    method append(Hash:D: +values, *%ignored) { __add-to-hash(self, values, -> \held, Mu \value { held.append(value<>) }) }
    method classify-list(Hash:D: \test, +values, :&as) { __group(self, test, values, &as, False) }
    method categorize-list(Hash:D: \test, +values, :&as) { __group(self, test, values, &as, True) }
}

sub __add-to-hash(\target, \values, &add) {
    for values.pairup -> \pair {
        my \held = target.AT-KEY(pair.key);
        if target.EXISTS-KEY(pair.key) {
            held = [held] unless held ~~ Array;
            add(held, pair.value);
        }
        else { held = pair.value }
    }
    target
}

sub __pair-raku(Mu \key, Mu \value) {
    if key ~~ Str:D && __is-identifier(key) {
        return !__is-item(value) && value.DEFINITE && value.WHAT =:= Bool ?? (value ?? ':' !! ':!') ~ key !! ':' ~ key ~ '(' ~ value.raku ~ ')';
    }
    (key ~~ Pair || !key.DEFINITE ?? '(' ~ key.raku ~ ')' !! key.raku) ~ ' => ' ~ value.raku
}

augment class Pair {
    method gist(Pair:D:) {
        __showing self, '\\', { (self.key ~~ Pair:D ?? '(' ~ self.key.gist ~ ')' !! self.key.gist) ~ ' => ' ~ self.value.gist }
    }
    method Str(Pair:D:) { self.key ~ "\t" ~ self.value }
    method raku(Pair:D:) { __showing self, 'my \\', { __pair-raku(self.key, self.value) } }
    method WHICH(Pair:D:) {
        __is-item(self.value) || self.value.WHICH !~~ ValueObjAt
            ?? self.Mu::WHICH !! ValueObjAt.new('Pair|' ~ self.key.WHICH ~ '|' ~ self.value.WHICH)
    }
    method ACCEPTS(Pair:D: Mu \topic) {
        topic ~~ Pair:D ?? so self.key.ACCEPTS(topic.key) && self.value.ACCEPTS(topic.value)
            !! topic ~~ Associative ?? so self.value.ACCEPTS(topic{self.key})
            !! ?topic."{self.key}"() == ?self.value
    }
    method antipair(Pair:D:) { Pair.new(self.value, self.key) }
    method invert(Pair:D:) { self.value.map(-> Mu \value { Pair.new(value, self.key) }) }
    method keys(Pair:D:) { (self.key,).Seq }
    method values(Pair:D:) { (self.value,).Seq }
    method kv(Pair:D:) { (self.key, self.value).Seq }
    method pairs(Pair:D:) { (self,).Seq }
    method Pair() { self }
    method of() { Mu }
    method Capture(Pair:D:) { \(key => self.key, value => self.value) }
    method fmt(Pair:D: $format = "%s\t%s") { sprintf($format, self.key, self.value) }
    method AT-KEY(Pair:D: \key) is raw { self.EXISTS-KEY(key) ?? self.value !! Nil }
    method EXISTS-KEY(Pair:D: \key) { key eq self.key }
}

augment class Capture {
    method raku(Capture:D:) { '\\(' ~ __rakus((|self.list, |__sorted-pairs(self.hash))) ~ ')' }
    method gist(Capture:D:) { self.raku }
    method Str(Capture:D:) { (|self.list, |__sorted-pairs(self.hash)).join(' ') }
    method Bool(Capture:D:) { so self.list || self.hash }
    method Numeric(Capture:D:) { self.elems }
    method Capture(Capture:D:) { self }
    method pairs(Capture:D:) { (|self.list.pairs, |self.hash.pairs).Seq }
    method keys(Capture:D:) { self.pairs.map(*.key) }
    method values(Capture:D:) { self.pairs.map(*.value) }
    method kv(Capture:D:) { self.pairs.map(*.kv.Slip) }
    method AT-POS(Capture:D: \index) is raw { self.list.AT-POS(index) }
    method AT-KEY(Capture:D: \key) is raw { self.hash.AT-KEY(key) }
    method EXISTS-POS(Capture:D: \index) { self.list.EXISTS-POS(index) }
    method EXISTS-KEY(Capture:D: \key) { self.hash.EXISTS-KEY(key) }
}

sub hash(*@values, *%named) { __hash((|%named, |@values)) }
sub pair(Mu \key, Mu \value) { Pair.new(key, value) }
