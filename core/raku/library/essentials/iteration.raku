# Iterators, and walking any value as a list, one element at a time.

role Iterator {
    method pull-one() { ... }
    method is-lazy() { False }
    method skip-one() { +!(self.pull-one =:= IterationEnd) }
    method sink-all() { Nil while self.skip-one; IterationEnd }
    method push-all(\target) { for __pull(self) -> Mu \item { target.push(item) }; IterationEnd }
    method push-until-lazy(\target) { self.is-lazy ?? 0 !! self.push-all(target) }
    method push-at-least(\target, $count) { self.push-exactly(target, $count) }
    method push-exactly(\target, $count) {
        for ^$count { my \item = self.pull-one; return IterationEnd if item =:= IterationEnd; target.push(item) }
        $count
    }
    method skip-at-least($count) { return 0 unless self.skip-one for ^$count; 1 }
    method skip-at-least-pull-one($count) is raw { self.skip-at-least($count) ?? self.pull-one !! IterationEnd }
    method is-deterministic() { True }
    method is-monotonically-increasing() { False }
}

class Rakudo::Iterator does Iterator {
    has $.source;
    method pull-one() is raw {
        for __reopen($!source) -> \item { return-rw item }
        IterationEnd
    }
    method FALLBACK($name, |) { __not-supported("the method '$name' of Rakudo::Iterator") }
    method is-deterministic() { __not-supported("the method 'is-deterministic' of a built-in iterator") }
    method raku() { __not-supported('showing a built-in iterator') }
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
sub __amount(\wanted, \source) { wanted ~~ Callable ?? wanted(source.elems) !! wanted ~~ Whatever ?? Inf !! wanted ~~ Str ?? +wanted !! wanted }

sub __numbered(\source, &make) {
    __lazy-if source.is-lazy, __gather { my $index = 0; for source -> \item { __emit make($index++, item) } }
}

sub __by-novelty(\source, $wanted, \as, \same) {
    __lazy-if source.is-lazy, __gather {
        my %seen{Mu};
        my @seen;
        for source -> \item {
            my \key = as<> =:= Any ?? item !! as.(item);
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
    return items unless source ~~ Array:D;
    # A container that `change` gives stays one, so that `@a».x »+=» 1` reaches the objects.
    my \array = __array(items);
    array.BIND-POS($_, items[$_]) if __is-item(items[$_]) && items[$_] !~~ Iterable for ^items.elems;
    array
}

sub map(&code, +values) { values.map(&code) }
sub grep(Mu \matcher, +values, *%adverbs) { values.grep(matcher, |%adverbs) }
sub first(Mu \matcher, +values, *%adverbs) { values.first(matcher, |%adverbs) }
sub flat(**@values is raw) { (@values.elems == 1 && @values[0] ~~ Iterable:D ?? @values[0]<> !! @values).flat }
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
