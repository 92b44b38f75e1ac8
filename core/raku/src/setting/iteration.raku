# Iterators, and the methods that walk any value as a list, one element at a time.

role Iterator {
    method pull-one() { ... }
    method is-lazy() { False }
    method skip-one() { !(self.pull-one =:= IterationEnd) }
    method sink-all() { Nil while self.skip-one; IterationEnd }
    method push-all(\target) { target.push($_) for __pull(self); IterationEnd }
}

class Rakudo::Iterator does Iterator {
    has $.source;
    method pull-one() is raw {
        for __reopen($!source) -> \item { return-rw item }
        IterationEnd
    }
    method is-lazy() { $!source.is-lazy }
}

sub __each(Mu \source) { __lazy-if source.is-lazy, __gather { for source<> -> \item { __emit-whole item } } }
sub __cursor(Mu \source) { Rakudo::Iterator.new(source => __each(source)) }
sub __iterate(Mu \object) { __pull(object.iterator) }
sub __pull(\iterator) {
    __lazy-if iterator.?is-lazy, __gather {
        loop {
            my \item = iterator.pull-one;
            last if item =:= IterationEnd;
            __emit item;
        }
    }
}

sub __emit-flat(Mu \source) {
    for source -> \item { if __flattens(item) { __emit-flat(item) } else { __emit item } }
    Nil
}
sub __any-lazy(\parts) {
    for parts -> \part { return True if __flattens(part) && part.is-lazy }
    False
}
sub __lazy-slurpy(\parts) { __array(__lazy-if True, __gather { __emit-flat(parts<>) }) }
sub __lazy-comma(\parts) {
    my \spliced = __lazy-if True, __gather {
        for parts<> -> \part { if part ~~ Slip { for part -> \item { __emit item } } else { __emit part } }
    }
    spliced.List
}
sub __repeat(&thunk, \count) {
    my \endless = count ~~ Whatever || count == Inf;
    return __lazy-if True, __gather { loop { __emit thunk() } } if endless;
    my \items = __gather { for ^count.Int { my \item = thunk(); __emit item ~~ Seq ?? item.cache !! item<> } }
    __items(items).Seq
}

# What `grep`, `first` and subscripts give for a match, by their adverbs.
sub __as-asked(Mu \key, Mu \value, $k, $kv, $p) is raw {
    $k ?? key !! $kv ?? (key, value).Slip !! $p ?? Pair.new(key, value) !! value
}
sub __as-test(Mu \matcher, $routine) {
    return -> Mu \item { matcher.ACCEPTS(item) } if __junction-kind(matcher);
    X::Match::Bool.new(type => $routine).throw if matcher ~~ Bool:D;
    matcher ~~ Code:D && matcher !~~ Regex ?? matcher !! -> Mu \item { matcher.ACCEPTS(item) }
}
sub __takes(&code) { my \count = &code.count; count == Inf || count < 2 ?? 1 !! count }
sub __amount(\wanted, \source) { wanted ~~ Callable ?? wanted(source.elems) !! wanted ~~ Whatever ?? Inf !! wanted }

augment class Any {
    method iterator() { __cursor(self ~~ List | Seq | Range | Map ?? __own-elements(self) !! self.list) }
    method map(&code) {
        my \count = __takes(&code);
        __lazy-if self.is-lazy, __gather {
            if count == 1 { for self -> \item { __emit code(item) } }
            else { for self.batch(count) -> \items { __emit code(|items) } }
        }
    }
    method flatmap(&code) { self.map(&code).flat }
    method flat() { __lazy-if self.is-lazy || self ~~ List:D && __any-lazy(self), __gather { __emit-flat(self) } }
    method grep(Mu \matcher, :$k, :$kv, :$p, :$v) {
        my \test = __as-test(matcher, '.grep');
        return self.batch(test.count).grep({ test.(|$_) }) if __takes(test) > 1;
        __lazy-if self.is-lazy, __gather {
            my $index = -1;
            for self -> \item { ++$index; __emit __as-asked($index<>, item, $k, $kv, $p) if test.(item) }
        }
    }
    method first(Mu \matcher = Mu, :$k, :$kv, :$p, :$v, :$end) is raw {
        my \test = __as-test(matcher, '.first');
        my $index = $end ?? self.elems !! -1;
        for $end ?? self.reverse !! self -> \item {
            $index += $end ?? -1 !! 1;
            return-rw $kv ?? ($index<>, item) !! __as-asked($index<>, item, $k, False, $p) if test.(item);
        }
        Nil
    }
    multi method head() is raw { for self -> \item { return-rw item }; Nil }
    multi method head(\wanted) {
        my $left = __amount(wanted, self);
        __gather { if $left >= 1 { for self -> \item { __emit item; last if --$left < 1 } } }
    }
    multi method tail() is raw { my \items = __items(self); items ?? items[items.elems - 1] !! Nil }
    multi method tail(\wanted) { my \items = __items(self); items.skip(items.elems - __amount(wanted, items)) }
    method skip(\wanted = 1) {
        my $left = __amount(wanted, self);
        __lazy-if self.is-lazy, __gather { for self -> \item { if $left >= 1 { --$left } else { __emit item } } }
    }
    multi method batch(:$elems!) { self.batch($elems) }
    multi method batch(\size) { self.rotor(size, :partial) }
    method rotor(*@cycle, :$partial) {
        __lazy-if self.is-lazy, __gather {
            my ($turn, $gap, $batch) = 0, 0, __buffer();
            for self -> \item {
                if $gap > 0 { --$gap; next }
                __add($batch, item);
                my \step = @cycle[$turn % @cycle.elems];
                my \size = __amount(step ~~ Pair ?? step.key !! step, ());
                X::OutOfRange.new(what => 'Batching sublist length', got => size, range => '1..^Inf').throw if size < 1;
                next if $batch.elems < size;
                __emit $batch<>;
                ++$turn;
                $gap = step ~~ Pair ?? step.value !! 0;
                $batch = __items($batch.tail(-$gap));
            }
            __emit $batch<> if $partial && $batch;
        }
    }
    method unique(:&as, :&with) { __by-novelty(self, True, &as, &with) }
    method repeated(:&as, :&with) { __by-novelty(self, False, &as, &with) }
    method squish(:&as, :&with = &infix:<===>) {
        __lazy-if self.is-lazy, __gather {
            my ($started, $previous);
            for self -> \item {
                my \key = &as ?? as(item) !! item;
                __emit item unless $started && &with.($previous, key);
                ($started, $previous) = True, key;
            }
        }
    }
    method pairup() {
        my \items = __cursor(self);
        __gather {
            for __pull(items) -> \key {
                if key ~~ Pair { __emit key; next }
                my \value = items.pull-one;
                die 'Odd number of elements found for .pairup()' if value =:= IterationEnd;
                __emit Pair.new(key, value);
            }
        }
    }
    method keys() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { key }) !! () }
    method values() { self.DEFINITE ?? __each(self.list) !! () }
    method kv() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { (key, value).Slip }) !! () }
    method pairs() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { Pair.new(key, value) }) !! () }
    method antipairs() { self.pairs.map(*.antipair) }
    method invert() { self.DEFINITE ?? self.map(-> Pair \pair { pair.invert.Slip }) !! () }
    method lazy() { __lazy-if True, __each(self) }
    method lazy-if(\wanted) { wanted ?? self.lazy !! self }
    method eager() { __items(self.is-lazy ?? __lazy-if(False, __each(self)) !! self.list) }
    method serial() { self }
    method nodemap(&code) { __rebuild(self, -> Mu \item { code(item) }) }
    method deepmap(&code) { __rebuild(self, -> Mu \item { item ~~ Iterable:D ?? item.deepmap(&code).item !! code(item) }) }
    method duckmap(&code) {
        __rebuild(self, -> Mu \item {
            &code.cando(\(item)) ?? code(item) !! item ~~ Iterable:D ?? item.duckmap(&code) !! item
        })
    }
}

sub __numbered(\source, &make) {
    __lazy-if source.is-lazy, __gather { my $index = 0; for source -> \item { __emit make($index++, item) } }
}

sub __by-novelty(\source, $wanted, \as, \same) {
    __lazy-if source.is-lazy, __gather {
        my %seen{Mu};
        my @seen;
        for source -> \item {
            my \key = as ?? as.(item) !! item;
            my \is-new = same ?? !@seen.first({ same.(key, $_) }, :k).defined !! !%seen.EXISTS-KEY(key);
            if is-new { same ?? @seen.push(key) !! %seen.ASSIGN-KEY(key, True) }
            __emit item if is-new == $wanted;
        }
    }
}

# A collection of the same kind as `source`, with each value replaced.
sub __rebuild(\source, &change) {
    return source.new(source.kv.map(-> \key, Mu \value { Pair.new(key, change(value)) })) if source ~~ Map:D;
    my \items = __items(source.map(&change));
    source ~~ Array:D ?? __array(items) !! items
}

sub map(&code, +values) { values.map(&code) }
sub grep(Mu \matcher, +values, *%adverbs) { values.grep(matcher, |%adverbs) }
sub first(Mu \matcher, +values, *%adverbs) { values.first(matcher, |%adverbs) }
sub flat(**@values is raw) { (@values.elems == 1 && __flattens(@values[0]) ?? @values[0] !! @values).flat }
sub head(\wanted, +values) { values.head(wanted) }
sub tail(\wanted, +values) { values.tail(wanted) }
sub unique(+values, *%options) { values.unique(|%options) }
sub repeated(+values, *%options) { values.repeated(|%options) }
sub squish(+values, *%options) { values.squish(|%options) }
sub keys(\source) { source.keys }
sub values(\source) { source.values }
sub kv(\source) { source.kv }
sub pairs(\source) { source.pairs }
sub deepmap(&code, \source) { source.deepmap(&code) }
sub duckmap(&code, \source) { source.duckmap(&code) }
sub nodemap(&code, \source) { source.nodemap(&code) }
