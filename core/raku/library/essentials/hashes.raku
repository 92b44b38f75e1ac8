# Map, Hash, Pair and Capture.

class Capture {
    describes <List @!list Hash %!hash>;
    from 'composites::CAPTURE_METHODS', <new list hash>;
    from 'Mu', <WHICH*>;
    from 'Any', <antipairs* elems*>;
    lacking <BUILD FLATTENABLE_HASH FLATTENABLE_LIST from-args>;
    unlisted <new>;

    multi method raku(Capture:D:) { '\\(' ~ (|self.list.map(&__positional-raku), |__sorted-pairs(self.hash).map(*.raku)).join(', ') ~ ')' }
    multi method gist(Capture:D:) { self.raku }
    multi method Str(Capture:D:) { (|self.list, |__sorted-pairs(self.hash)).join(' ') }
    multi method Bool(Capture:D:) { so self.list || self.hash }
    multi method Numeric(Capture:D:) { self.elems }
    method Capture(Capture:D:) { self }
    multi method pairs(Capture:D:) { (|self.list.pairs, |self.hash.pairs).Seq }
    multi method keys(Capture:D:) { self.pairs.map(*.key) }
    multi method values(Capture:D:) { self.pairs.map(*.value) }
    multi method kv(Capture:D:) { self.pairs.map(*.kv.Slip) }
    multi method AT-POS(Capture:D: \index) is raw { self.list.AT-POS(index) }
    multi method AT-KEY(Capture:D: \key) is raw { self.hash.AT-KEY(key) }
    multi method EXISTS-POS(Capture:D: \index) { self.list.EXISTS-POS(index) }
    multi method EXISTS-KEY(Capture:D: \key) { self.hash.EXISTS-KEY(key) }
}

class Hash is Map {
    describes <Mu $!descriptor>;
    from 'hashes::HASH_METHODS', <BIND-KEY* DELETE-KEY* clone* default name>;
    from 'meta::MIXINS', <^parameterize>;
    from 'hashes::MAP_METHODS', <ASSIGN-KEY* AT-KEY* STORE* keyof of*>;
    from 'Mu', <DUMP* WHICH*>;
    from 'Map', <Hash* Str*>;
    from 'Any', <Map*>;
    lacking <INSTANTIATE-GENERIC* STORE_AT_KEY* TEMP-LET-GET-HANDLE TEMP-LET-LOCALIZE TEMP-LET-RESTORE is-generic*>;

    multi method gist(Hash:D:) { __showing self, '\\', { '{' ~ __pair-gists(self) ~ '}' } }
    multi method raku(Hash:D \SELF:) { __showing self, '%', { __hash-raku(SELF) } }
    method push(Hash:D: +values, *%ignored) { __add-to-hash(self, values, False) }
    method append(Hash:D: +values, *%ignored) { __add-to-hash(self, values, True) }
    multi method classify-list(Hash:D: \test, +values, :&as) { __group(self, test, values, &as, False) }
    multi method categorize-list(Hash:D: \test, +values, :&as) { __group(self, test, values, &as, True) }
    method dynamic(Hash:D:) { __has-dynamic-name(self) }
}

class Map is Cool does Iterable does Associative {
    describes <Mu $!storage>;
    from '__Choosing', <pick* roll*>;
    from 'hashes::MAP_METHODS', <
        new* STORE* elems* Int* Numeric* Bool* keys* values* pairs* kv* AT-KEY* EXISTS-KEY* ASSIGN-KEY*
    >;
    from 'Any', <Bag* BagHash* Map* Mix* MixHash* Set* SetHash* antipairs* head* invert* iterator* sort*>;
    from 'lists::ANY_METHODS', <List list*>;
    from 'object::METHODS', <clone*>;
    from 'substrings::METHODS', <contains*>;
    from 'substrings::FUNCTIONS', <index*>;
    lacking <FLATTENABLE_HASH FLATTENABLE_LIST PUSH_FROM_MAP store-odd-number>;
    unlisted <DELETE-KEY>;

    multi method STORE(Map:D: Iterator:D \source, :$INITIALIZE, :$DECONT) { self.Map::STORE(__pull(source), :INITIALIZE) }
    multi method gist(Map:D:) { self.^name ~ '.new((' ~ __pair-gists(self) ~ '))' }
    multi method raku(Map:D \SELF:) {
        my \text = self.^name ~ (self ?? '.new((' ~ __sorted-pairs(self).map(*.raku).join(',') ~ '))' !! '.new');
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
    multi method Str(Map:D:) { __sorted-pairs(self).join("\n") }
    method hash(Map:D:) { self }
    multi method Hash(Map:D:) { self ~~ Hash ?? self !! __hash(self) }
    method Capture(Map:D:) { Capture.new(hash => self) }
    multi method fmt(Map:D: $format = "%s\t%s", $separator = "\n") {
        ($format.subst('%%', '', :g).comb('%').elems == 1 ?? self.keys !! self.pairs).map(*.fmt($format)).join($separator)
    }
    multi method ACCEPTS(Map:D: Mu \topic) {
        topic ~~ Map ?? self eqv topic
            !! topic ~~ Regex ?? self.keys.first(topic).defined
            !! topic ~~ Positional ?? so self.EXISTS-KEY(topic.any)
            !! so self.EXISTS-KEY(topic)
    }
    method DELETE-KEY(Map:D: \key) { die "Can not remove values from a {self.^name}" }
    method IterationBuffer(Map:D:) { IterationBuffer.new(self.pairs) }
}

class Pair does Associative {
    describes <Mu $!key Mu $!value ObjAt $!WHICH>;
    from 'composites::PAIR_METHODS', <new* key value>;
    from 'Any', <antipairs* iterator>;
    from 'object::METHODS', <clone*>;
    lacking <FLATTENABLE_HASH FLATTENABLE_LIST abs-value add-value freeze>;

    multi method gist(Pair:D:) {
        __showing self, '\\', { (self.key ~~ Pair:D ?? '(' ~ self.key.gist ~ ')' !! self.key.gist) ~ ' => ' ~ self.value.gist }
    }
    multi method Str(Pair:D:) { self.key ~ "\t" ~ self.value }
    multi method raku(Pair:D:) { __showing self, 'my \\', { __pair-raku(self.key, self.value) } }
    multi method WHICH(Pair:D:) {
        __is-item(self.value) || self.value.WHICH !~~ ValueObjAt
            ?? self.Mu::WHICH !! ValueObjAt.new('Pair|' ~ self.key.WHICH ~ '|' ~ self.value.WHICH)
    }
    multi method ACCEPTS(Pair:D: Mu \topic) {
        topic ~~ Pair:D ?? so self.key.ACCEPTS(topic.key) && self.value.ACCEPTS(topic.value)
            !! topic ~~ Associative ?? so self.value.ACCEPTS(topic{self.key})
            !! ?topic."{self.key}"() == ?self.value
    }
    method antipair(Pair:D:) { Pair.new(self.value, self.key) }
    multi method invert(Pair:D:) { self.value.map(-> Mu \value { Pair.new(value, self.key) }) }
    multi method keys(Pair:D:) { (self.key,).Seq }
    multi method values(Pair:D:) { (self.value,).Seq }
    multi method kv(Pair:D:) { (self.key, self.value).Seq }
    multi method pairs(Pair:D:) { (self,).Seq }
    method Pair() { self }
    method Capture(Pair:D:) { \(key => self.key, value => self.value) }
    multi method fmt(Pair:D: $format = "%s\t%s") { sprintf($format, self.key, self.value) }
    multi method AT-KEY(Pair:D: \key) is raw { self.EXISTS-KEY(key) ?? self.value !! Nil }
    multi method EXISTS-KEY(Pair:D: \key) { key eq self.key }
}

class Stash is Hash {
    describes <str $!longname Any $!lock>;
    from 'hashes::MAP_METHODS', <ASSIGN-KEY* AT-KEY* new*>;
    from 'hashes::HASH_METHODS', <BIND-KEY* clone>;
    lacking <VIVIFY-KEY merge-symbols package_at_key>;

    multi method Str(Stash:D:) { __stash-name(self) }
    multi method gist(Stash:D:) { __stash-name(self) }
}

role Hash::Typed[::TValue] does Associative[TValue] { from 'hashes::HASH_METHODS', <BIND-KEY> }
role Hash::Object[::TValue, ::TKey] does Associative[TValue] { method keyof() { TKey } }

sub __sorted-pairs(\map) { my \pairs = __items(map.pairs); __sort-by-keys(pairs, pairs.map(-> \pair { pair.key.gist })) }

sub __pair-gists(\map) {
    my \pairs = __items(__sorted-pairs(map));
    pairs.head(100).map(-> \pair { pair.gist }).join(', ') ~ (pairs.elems > 100 ?? ', ...' !! '')
}

sub __hash-raku(\hash) {
    my \pairs = __rakus(__sorted-pairs(hash));
    my \keyed = __has-object-keys(hash);
    return __sigil(hash) ~ '{' ~ pairs ~ '}' if !keyed && hash.of =:= Mu;
    return __sigil(hash) ~ ':{' ~ pairs ~ '}' if hash.of =:= Mu && hash.keyof =:= Any;
    __sigil(hash) ~ '(my ' ~ hash.of.raku ~ ' %' ~ (keyed ?? '{' ~ hash.keyof.raku ~ '}' !! '') ~ (hash ?? ' = ' ~ pairs !! '') ~ ')'
}

sub __add-to-hash(\target, \values, $appends) {
    for values.pairup -> \pair {
        my \held = target.AT-KEY(pair.key);
        if target.EXISTS-KEY(pair.key) {
            held = $appends && held ~~ List ?? [|held] !! [held] unless held ~~ Array;
            $appends ?? held.append(pair.value<>) !! held.push(pair.value);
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

sub hash(*@values, *%named) { __hash((|%named, |@values)) }
sub pair(Mu \key, Mu \value) { Pair.new(key, value) }

sub __positional-raku(Mu \value) { value ~~ Pair:D && value.key ~~ Str ?? value.key.raku ~ ' => ' ~ value.value.raku !! value.raku }
