# Any, which treats each value as a list.

class Any is Mu {
    from '__MoreLists', <are* toggle* tree* slice* snip snitch>;
    from '__Choosing', <pick* roll*>;
    from 'lists::ANY_METHODS', <list* List* Seq* Slip* join is-lazy>;
    from 'subscripts::ANY_METHODS', <AT-POS* AT-KEY*>;
    from 'object::METHODS', <ACCEPTS*>;
    lacking <
        FLATTENABLE_HASH FLATTENABLE_LIST Supply* ZEN-KEY* chrs* collate* fail-cannot-be-empty
        fail-iterator-cannot-be-lazy fmt* iterator-and-first splice* throw-cannot-be-empty
        throw-iterator-cannot-be-lazy
    >;
    unlisted <is-lazy snip snitch>;

    multi method elems() { self.DEFINITE ?? self.list.elems !! 1 }
    multi method end() { self.DEFINITE ?? self.list.elems - 1 !! 0 }
    method cache() { self.list }
    multi method Array() { __array(self.list.map(-> Mu \item { item })) }
    multi method hash() { self.DEFINITE ?? __hash(self) !! __hash() }
    multi method Hash() { self ~~ Map:U ?? Hash !! self.hash }
    multi method Map() { self ~~ Map:U ?? Map !! self.WHAT =:= Map ?? self !! Map.new(self.hash) }
    method any() { any(self.list) }
    method all() { all(self.list) }
    method one() { one(self.list) }
    method none() { none(self.list) }
    multi method sum() { my $sum = 0; for self -> \item { $sum = $sum + item }; $sum }
    multi method produce(&with) { __fold-with(&with, self, True) }
    method reverse() {
        my \items = __items(self.list);
        __gather { my $index = items.elems; __emit items[--$index] while $index }
    }
    multi method sort(&by?) {
        X::Cannot::Lazy.new(action => 'sort').throw if self.is-lazy;
        my \items = __items(self ~~ List ?? __own-elements(self) !! self);
        return __sort-by-keys(items, items) unless &by && items.elems > 1;
        return __merge-sort(items, &by).Seq if &by.count >= 2;
        __sort-by-keys(items, items.map(-> Mu \item { by(item).item }))
    }
    multi method minmax(&by?) { my \items = __items(self.flat); items.min(&by) .. items.max(&by) }
    multi method minpairs() { my \pairs = self.pairs.cache; my \least = pairs.map(*.value).min; pairs.grep(*.value eqv least) }
    multi method maxpairs() { my \pairs = self.pairs.cache; my \most = pairs.map(*.value).max; pairs.grep(*.value eqv most) }
    multi method classify(\test, :&as, :$into = Hash[Mu, Mu].new) { __group($into, test, self, &as, False) }
    multi method categorize(\test, :&as, :$into = Hash[Mu, Mu].new) { __group($into, test, self, &as, True) }
    method combinations(\sizes = 0 .. *) {
        my \items = __items(self);
        __gather { for sizes<> -> \size { last if size > items.elems; __emit-combinations(items, (), 0, size) if size >= 0 } }
    }
    method permutations() { my \items = __items(self); __gather { __emit-permutations((), items) } }
    multi method iterator() { __cursor(self ~~ List | Seq | Range | Map ?? __own-elements(self) !! self.list) }
    multi method map(&code) {
        my \count = __takes(&code);
        __lazy-if self.is-lazy, __gather {
            if count == 1 { for self -> \item { __emit code(item) } }
            else { for self.batch(count) -> \items { __emit code(|items) } }
        }
    }
    multi method flatmap(&code) { self.map(&code).flat }
    multi method flat() { __lazy-if self.is-lazy || self ~~ List:D && __any-lazy(self), __gather { __emit-flat(self) } }
    multi method grep(Mu \matcher, :$k, :$kv, :$p, :$v) {
        my \test = __as-test(matcher, '.grep');
        return self.batch(test.count).grep({ test.(|$_) }) if __takes(test) > 1;
        __lazy-if self.is-lazy, __gather {
            my $index = -1;
            for self -> \item { ++$index; __emit __as-asked($index<>, item, $k, $kv, $p) if test.(item) }
        }
    }
    multi method first(Mu \matcher = Mu, :$k, :$kv, :$p, :$v, :$end) is raw {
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
    multi method batch(:$elems!) { self.batch($elems) }
    multi method batch(\size) { self.rotor(size, :partial) }
    multi method squish(:&as, :&with = &infix:<===>) {
        __lazy-if self.is-lazy, __gather {
            my ($started, $previous);
            for self -> \item {
                my \key = &as ?? as(item) !! item;
                __emit item unless $started && &with.($previous, key);
                ($started, $previous) = True, key;
            }
        }
    }
    multi method pairup() {
        my \items = __cursor(self.DEFINITE ?? self !! ());
        __gather {
            for __pull(items) -> \key {
                if key ~~ Pair { __emit key; next }
                my \value = items.pull-one;
                X::Pairup::OddNumber.new(engine-message => 'Odd number of elements found for .pairup()').throw if value =:= IterationEnd;
                __emit Pair.new(key, value);
            }
        }
    }
    multi method keys() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { key }) !! self ~~ Enumeration ?? self.enums.keys !! () }
    multi method values() { self.DEFINITE ?? __each(self.list) !! self ~~ Enumeration ?? self.enums.values !! () }
    multi method kv() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { (key, value).Slip }) !! () }
    multi method pairs() { self.DEFINITE ?? __numbered(self.list, -> \key, Mu \value { Pair.new(key, value) }) !! self ~~ Enumeration ?? self.enums.pairs !! () }
    multi method antipairs() { self.pairs.map(*.antipair) }
    multi method invert() {
        self.DEFINITE ?? self.map(-> Pair \pair { pair.invert.Slip }) !! self ~~ Enumeration ?? self.enums.invert !! ()
    }
    method lazy-if($) { self }
    multi method eager() { __items(self.is-lazy ?? __lazy-if(False, __each(self)) !! self.list) }
    multi method serial() { self }
    multi method deepmap(&code) { __rebuild(self, -> Mu \item { item ~~ Iterable:D ?? item.deepmap(&code).item !! code(item) }) }
    multi method duckmap(&code) {
        __rebuild(self, -> Mu \item {
            my \mapped = try code(item);
            !$!.defined ?? mapped !! item ~~ Iterable:D ?? item.duckmap(&code) !! item
        })
    }
    multi method push(Any:U \SELF: |values) { __vivify(SELF).push(|values) }
    multi method append(Any:U \SELF: |values) { __vivify(SELF).append(|values) }
    multi method unshift(Any:U \SELF: |values) { __vivify(SELF).unshift(|values) }
    multi method prepend(Any:U \SELF: |values) { __vivify(SELF).prepend(|values) }
    multi method Set() { __as-quant(Set, self) }
    multi method SetHash() { __as-quant(SetHash, self) }
    multi method Bag() { __as-quant(Bag, self) }
    multi method BagHash() { __as-quant(BagHash, self) }
    multi method Mix() { __as-quant(Mix, self) }
    multi method MixHash() { __as-quant(MixHash, self) }
    multi method EXISTS-POS(\index) { self.DEFINITE && index == 0 }
    multi method EXISTS-KEY(Mu \key) { False }
    multi method ASSIGN-POS(\SELF: \index, Mu \value) is raw { SELF.AT-POS(index) = value }
    multi method ASSIGN-KEY(\SELF: Mu \key, Mu \value) is raw { SELF.AT-KEY(key) = value }
    multi method BIND-POS(\SELF: \index, Mu \value) is raw {
        self.DEFINITE ?? __cannot-bind(self) !! __attach-index(SELF, index, value)
    }
    multi method BIND-KEY(\SELF: Mu \key, Mu \value) is raw {
        self.DEFINITE ?? __cannot-bind(self) !! __attach-key(SELF, key, value)
    }
    multi method DELETE-POS(\index) { self.DEFINITE ?? fail("Can not remove elements from a {self.^name}") !! Nil }
    multi method DELETE-KEY(Mu \key) { self.DEFINITE ?? fail("Can not remove values from a {self.^name}") !! Nil }
    method match($matcher, *%adverbs) { __match(self, $matcher, |%adverbs) }
    multi method skip(\wanted = 1, *@turns) {
        return __skip-in-turns(self, (wanted, |@turns)) if @turns;
        my $left = __amount(wanted, self);
        __lazy-if self.is-lazy, __gather { for self -> \item { if $left >= 1 { --$left } else { __emit item } } }
    }
    multi method nodemap(&code) {
        return __rebuild(self, -> Mu \item { code(item) }) if self ~~ Map:D;
        __items(__gather { for self.list -> \item { __emit-whole code(item) } })
    }
    multi method unique(:$as, :$with) { __by-novelty(self, True, $as, $with) }
    multi method repeated(:$as, :$with) { __by-novelty(self, False, $as, $with) }
    multi method reduce(&with) { self.DEFINITE ?? __fold-with(&with, self, False) !! Nil }
    multi method rotor(*@cycle, :$partial) {
        my \items = self.list.cache;
        __lazy-if self.is-lazy, __gather {
            my ($turn, $from) = 0, 0;
            while items.EXISTS-POS($from) {
                $turn = 0 unless @cycle.EXISTS-POS($turn);
                my \step = @cycle[$turn++];
                my \size = __amount(step ~~ Pair ?? step.key !! step, ()).floor;
                X::OutOfRange.new(what => 'Batching sublist length', got => size, range => '1..^Inf').throw if size < 1;
                my \batch = __buffer();
                __add(batch, items[$from + batch.elems]) while batch.elems < size && items.EXISTS-POS($from + batch.elems);
                __emit batch if batch.elems == size || size == Inf || $partial;
                last if batch.elems < size;
                $from += size + (step ~~ Pair ?? step.value !! 0);
            }
        }
    }
    multi method min(&by?, *%adverbs) { %adverbs ?? __extremes(self, &by, -1, |%adverbs) !! __extreme(self, &by, -1) // Inf }
    multi method max(&by?, *%adverbs) { %adverbs ?? __extremes(self, &by, 1, |%adverbs) !! __extreme(self, &by, 1) // -Inf }
    method nl-out() { "\n" }
    method print-nl() { self.print(self.nl-out) }
}
