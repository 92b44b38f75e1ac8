# Sets, bags and mixes. Each keeps a hash from its elements to their weights.

class Bag does Baggy {
    describes <ValueObjAt $!WHICH Int $!total>;
    from 'Any', <Bag* BagHash* Mix* MixHash*>;
    from '__Weighted', <STORE* WHICH* gist* raku* total grabpairs* Setty* Baggy* Mixy*>;
    lacking <ATTRIBUTE-new SETUP* categorize-list* classify-list* ^parameterize>;
}

class BagHash does Baggy {
    from '__Weighted', <
        ASSIGN-KEY* AT-KEY* DELETE-KEY* STORE* clone gist* kv* raku* total values* grab* Setty* Baggy* Mixy*
    >;
    from 'Any', <Bag* BagHash* Mix* MixHash* deepmap* iterator*>;
    lacking <^parameterize>;

    method add(\keys) { self.ASSIGN-KEY($_, self{$_} + 1) for keys.list; Nil }
    method remove(\keys) { self.ASSIGN-KEY($_, self{$_} - 1) for keys.list; Nil }
}

role Baggy does QuantHash {
    describes <Rakudo::Internals::IterationSet $!elems>;
    from '__Choosing', <pick* roll>;
    from '__Weighted', <
        ACCEPTS* AT-KEY* Bool* Hash* RAW-HASH Str* default elems* hash* keys* kv* kxxv new* new-from-pairs
        values* pickpairs grabpairs grab
    >;
    from 'Any', <Map Mix* MixHash* Set* SetHash* antipairs* deepmap* invert* iterator*>;
    lacking <categorize-list classify-list>;

    method of() { UInt }
}

class Mix does Mixy {
    describes <ValueObjAt $!WHICH Real $!total Real $!total-positive>;
    from 'Any', <Mix* MixHash*>;
    from '__Weighted', <STORE* WHICH* gist* raku* total grabpairs* grab* Setty* Baggy* Mixy*>;
    lacking <ATTRIBUTE-new SETUP* categorize-list* classify-list* ^parameterize>;
}

class MixHash does Mixy {
    from '__Weighted', <ASSIGN-KEY* AT-KEY* DELETE-KEY* STORE* clone gist* kv* raku* total values* Setty* Baggy* Mixy*>;
    from 'Any', <Mix* MixHash* deepmap* iterator*>;
    lacking <^parameterize>;
}

role Mixy does Baggy {
    from '__Choosing', <pick* roll*>;
    from 'Any', <Bag* BagHash* Set* SetHash* deepmap*>;
    from '__Weighted', <Hash* hash* kxxv* new-from-pairs>;
    lacking <grab*>;

    method of() { Real }
}

role QuantHash does Associative {
    has %!__weights{Mu};
    has $!__filled;
    from '__Weighted', <
        ASSIGN-KEY* AT-KEY* DELETE-KEY* EXISTS-KEY* Int Numeric Real STORE fmt* keyof list* new* pairs* Setty
        Baggy Mixy
    >;
    from 'Mu', <Capture>;
    lacking <Num OBJECTIFIER SETUP WHICHIFY>;

    method Hash() { ... }
    method Map() { ... }
    method hash() { ... }
}

class Set does Setty {
    describes <ValueObjAt $!WHICH>;
    from '__Weighted', <AT-KEY* STORE* WHICH* gist* kv* raku* values* grabpairs* grab* Setty* Baggy* Mixy*>;
    from 'Any', <Set* SetHash* deepmap* iterator>;
    lacking <ATTRIBUTE-new SETUP* ^parameterize>;
}

class SetHash does Setty {
    from '__Weighted', <
        ASSIGN-KEY* AT-KEY* DELETE-KEY* STORE* clone gist* kv* raku* values* grabpairs* grab* Setty* Baggy*
        Mixy*
    >;
    from 'Any', <Set* SetHash* deepmap* iterator>;
    lacking <^parameterize>;

    method set(\keys) { self.ASSIGN-KEY($_, True) for keys.list; Nil }
    method unset(\keys) { self.DELETE-KEY($_) for keys.list; Nil }
}

role Setty does QuantHash {
    describes <Rakudo::Internals::IterationSet $!elems>;
    from '__Choosing', <pick* roll>;
    from '__Weighted', <
        ACCEPTS* Bool* Hash* RAW-HASH Str* default elems* hash* keys* new* new-from-pairs total pickpairs
        grabpairs grab
    >;
    from 'Any', <Bag* BagHash* Map Mix* MixHash* antipairs* maxpairs* minpairs*>;

    method of() { Bool }
}

# What sets, bags and mixes have in common, wherever Rakudo declares it.
role __Weighted {
    method RAW-HASH() { %!__weights }
    method new(+values) { __weigh(self.CREATE, values, False) }
    method new-from-pairs(+values) { __weigh(self.CREATE, values, True) }
    method STORE(\values, *%options) {
        __refuse-change(self) if $!__filled;
        $!__filled = True;
        %!__weights = __weigh(self.CREATE, values.list, True).RAW-HASH;
        self
    }
    method clone() { self.new-from-pairs(self.pairs) }
    method keyof() { Mu }
    method default() { __weight(self, 0) }
    multi method elems(::?CLASS:D:) { %!__weights.elems }
    multi method total(::?CLASS:D:) { %!__weights.values.sum }
    multi method Bool(::?CLASS:D:) { %!__weights.Bool }
    multi method Numeric(::?CLASS:D:) { self.total }
    multi method Real(::?CLASS:D:) { self.total }
    multi method Int(::?CLASS:D:) { self.total.Int }
    multi method keys(::?CLASS:D:) { %!__weights.keys }
    multi method values(::?CLASS:D:) { %!__weights.values.map({ $_<> }) }
    multi method pairs(::?CLASS:D:) { %!__weights.pairs.map({ Pair.new(.key, .value<>) }) }
    multi method kv(::?CLASS:D:) { self.pairs.map(*.kv.Slip) }
    multi method list(::?CLASS:D:) { self.pairs.List }
    multi method hash(::?CLASS:D:) { Hash[self ~~ Baggy ?? self.of !! Any, Any].new(self.pairs) }
    multi method Hash(::?CLASS:D:) { __hash(self.pairs) }
    multi method fmt(::?CLASS:D: |arguments) { self.hash.fmt(|arguments) }
    multi method kxxv(::?CLASS:D:) { self.pairs.map({ |(.key xx .value) }) }
    multi method ACCEPTS(::?CLASS:D: \topic) { self (==) __weigh(self.CREATE, topic.list, True) }
    multi method Str(::?CLASS:D:) { __weighted(self, *.Str) }
    multi method gist(::?CLASS:D:) { self.^name ~ '(' ~ __weighted(self, *.gist) ~ ')' }
    multi method raku(::?CLASS:D:) { __quant-raku(self) }
    multi method WHICH(::?CLASS:D:) {
        __is-mutable(self) ?? self.Mu::WHICH !! ValueObjAt.new(self.^name ~ '|' ~ __weighted(self, *.WHICH.Str))
    }
    multi method EXISTS-KEY(::?CLASS:D: \key) { %!__weights.EXISTS-KEY(key) }
    multi method AT-KEY(::?CLASS:D: \key) is raw {
        my \read = -> $? { (%!__weights.AT-KEY(key) // self.default)<> };
        __is-mutable(self) ?? Proxy.new(FETCH => read, STORE => -> $, \weight { self.ASSIGN-KEY(key, weight) }) !! read.()
    }
    multi method ASSIGN-KEY(::?CLASS:D: \key, \weight) { __refuse-change(self); __set-weight(self, key, weight) }
    multi method DELETE-KEY(::?CLASS:D: \key) {
        __immutable(self, 'DELETE-KEY') unless __is-mutable(self);
        %!__weights.DELETE-KEY(key) // self.default
    }
    multi method pickpairs(::?CLASS:D: |count) { self.pairs.pick(|count) }
    multi method grabpairs(::?CLASS:D: |count) {
        __immutable(self, 'grabpairs') unless __is-mutable(self);
        my \grabbed = self.pairs.pick(|count);
        self.DELETE-KEY(.key) for grabbed ~~ Seq ?? grabbed.cache !! grabbed // ();
        grabbed
    }
    multi method grab(::?CLASS:D: |count) {
        __immutable(self, 'grab') unless __is-mutable(self);
        my \grabbed = self.pick(|count);
        self.ASSIGN-KEY($_, self{$_} - 1) for grabbed ~~ Seq ?? grabbed.cache !! grabbed // ();
        grabbed
    }
    method Setty() { __as-kind(self, Set, SetHash) }
    method Baggy() { __as-kind(self, Bag, BagHash) }
    method Mixy() { __as-kind(self, Mix, MixHash) }
}

sub __is-mutable(\quant) { quant ~~ Setty ?? quant ~~ SetHash !! quant ~~ Mixy ?? quant ~~ MixHash !! quant ~~ BagHash }
sub __refuse-change(\quant) { __cannot-modify(quant) unless __is-mutable(quant) }
sub __weight(\quant, \weight) { quant ~~ Setty ?? ?weight !! quant ~~ Mixy ?? weight + 0 !! 0 max weight.Int }

sub __set-weight(\quant, \key, \given) {
    my \weight = __weight(quant, given);
    if weight { quant.RAW-HASH.ASSIGN-KEY(key, weight) } else { quant.RAW-HASH.DELETE-KEY(key) }
    weight
}

# Adds `values` to `quant`. With `$by-pairs`, a pair is an element and its weight.
sub __weigh(\quant, \values, $by-pairs) {
    X::Cannot::Lazy.new(action => 'coerce', what => quant.^name).throw if values.is-lazy;
    for values -> \value {
        my \paired = $by-pairs && value ~~ Pair:D;
        my \key = paired ?? value.key !! value;
        __set-weight(quant, key, (quant.RAW-HASH.AT-KEY(key) // 0) + (paired ?? __weight(quant, value.value) !! 1));
    }
    quant
}

sub __weighted(\quant, &show) { quant.pairs.map({ show(.key) ~ (.value == 1 ?? '' !! "({.value})") }).sort.join(' ') }

sub __quant-raku(\quant) {
    return quant.^name.lc ~ '()' unless quant || __is-mutable(quant);
    return quant.^name ~ '.new(' ~ quant.keys.map(*.raku).sort.join(',') ~ ')' if quant ~~ Setty;
    '(' ~ quant.pairs.map({ .key.raku ~ '=>' ~ .value.raku }).sort.join(',') ~ ').' ~ quant.^name
}

sub __as-quant(\kind, \source) { source.DEFINITE && source.WHAT =:= kind ?? source !! kind.new-from-pairs(source ~~ Mixy:D && kind !~~ Mixy ?? source.pairs.grep(*.value > 0) !! source.list.flat) }
sub set(*@values) { Set.new(@values) }
sub bag(*@values) { Bag.new(@values) }
sub mix(*@values) { Mix.new(@values) }

# The narrowest kind that can hold all of `operands`. It is mutable if the first of them is.
sub __common-kind(\operands, $counts = False) {
    my \mutable = operands[0] ~~ QuantHash && __is-mutable(operands[0]);
    operands.grep(Mixy) ?? (mutable ?? MixHash !! Mix)
        !! $counts || operands.grep(Baggy) ?? (mutable ?? BagHash !! Bag)
        !! mutable ?? SetHash !! Set
}

sub __combine(\operands, &weigh, $counts = False) {
    my \kind = __common-kind(operands, $counts);
    my \parts = __items(operands.map({ __as-quant(kind, $_) }));
    my \result = kind.new;
    for parts.map(*.keys.Slip) -> \key { __set-weight(result, key, weigh(__items(parts.map({ .AT-KEY(key) + 0 })))) }
    result
}

sub __is-subset(\left, \right) {
    .cache if $_ ~~ Seq for left, right;
    my \kind = __common-kind((left, right));
    my (\inner, \outer) = __as-quant(kind, left), __as-quant(kind, right);
    # A mix may have weights below the zero of an element that the other lacks.
    !inner.pairs.first({ .value > outer.AT-KEY(.key) }) && !(kind ~~ Mixy && outer.pairs.first({ .value < inner.AT-KEY(.key) }))
}

sub infix:<(elem)>(\element, \collection) { collection.Set.EXISTS-KEY(element) }
sub infix:<(cont)>(\collection, \element) { collection.Set.EXISTS-KEY(element) }
sub infix:<(|)>(**@operands) { __combine(@operands, *.max) }
sub infix:<(&)>(**@operands) { __combine(@operands, *.min) }
sub infix:<(+)>(**@operands) { __combine(@operands, *.sum, True) }
sub infix:<(.)>(**@operands) { __combine(@operands, { [*] .list }, True) }
sub infix:<(-)>(**@operands) { __combine(@operands, { my \left = .[0] - .skip.sum; @operands.grep(Mixy) ?? left !! 0 max left }) }
sub infix:<(^)>(**@operands) { __combine(@operands, { my \sorted = .sort.reverse.List; sorted[0] - (sorted[1] // 0) }) }
sub infix:<(<=)>(\left, \right) { __is-subset(left, right) }
sub infix:«(>=)»(\left, \right) { __is-subset(right, left) }
sub infix:<∉>(Mu \left, \right) { left !(elem) right }
sub infix:<∌>(\left, Mu \right) { left !(cont) right }
sub infix:<⊄>(\left, \right) { left !(<) right }
sub infix:<⊅>(\left, \right) { left !(>) right }
sub infix:<⊈>(\left, \right) { left !(<=) right }
sub infix:<⊉>(\left, \right) { left !(>=) right }
sub infix:<≢>(\left, \right) { left !(==) right }
sub infix:<(==)>(\left, \right) { __is-subset(left, right) && __is-subset(right, left) }
sub infix:<(<)>(\left, \right) { __is-subset(left, right) && !__is-subset(right, left) }
sub infix:«(>)»(\left, \right) { __is-subset(right, left) && !__is-subset(left, right) }

sub __as-kind(\quant, \fixed, \mutable) {
    my \kind = __is-mutable(quant) ?? mutable !! fixed;
    quant.DEFINITE ?? __as-quant(kind, quant) !! kind
}

sub __same-elements(\left, \right) { left.elems == right.elems && !left.keys.first({ left{$_} !eqv right{$_} }, :k).defined }
