# The rarer methods of lists, and those that 6.e adds.

role __Choosing {
    multi method pick() { self.roll }
    multi method pick(\count) {
        return self.roll(*).unique.head(__amount(count, self)) if self ~~ Range:D && self.is-int && self.elems > 2 * __amount(count, self);
        my @left = __choices(self, 'pick');
        my $wanted = __amount(count, @left) min @left.elems;
        __gather { __emit-whole @left.splice(@left.elems.rand.floor, 1)[0]<> while $wanted-- >= 1 }
    }
    multi method roll() {
        return Nil if self ~~ Range:D && self.infinite;
        return self.elems ?? self.min + self.excludes-min + __below(self.elems) !! Nil if self ~~ Range:D && self.is-int;
        my \choices = __choices(self, 'roll');
        choices ?? choices[choices.elems.rand.floor]<> !! Nil
    }
    multi method roll(\count) { my \choices = self ~~ Range ?? self !! __choices(self, 'roll'); choices.elems ?? (choices.roll xx count) !! ().Seq }
}

# A random integer, however large. A `Num` has too few bits.
sub __below($limit) {
    return $limit.rand.floor if $limit < 2 ** 48;
    my $random = 0;
    $random = $random * 2 ** 32 + (2 ** 32).rand.floor for 0 .. $limit.msb div 32 + 1;
    $random % $limit
}

role __MoreLists {
    multi method are() {
        my \items = __items(self.list);
        return Nil unless items;
        my \types = (items[0].HOW.can('mro') ?? items[0].^mro !! (items[0], Any, Mu)).map(-> Mu \class { (class, |class.^roles(:local, :!transitive).map(-> Mu \role { role, |role.^roles }).flat).Slip });
        my \shared = types.grep(-> Mu \type { !items.grep(-> Mu \item { item !~~ type }) }).List;
        shared[0]
    }
    multi method are(Mu \type) {
        for self.list.kv -> \index, Mu \item {
            fail "Expected '{type.^name}' but got '{item.^name}'" ~ (" in element {index}" if self ~~ Iterable:D) unless item ~~ type;
        }
        True
    }
    method toggle(*@tests, :$off) {
        my ($is-on, @left) = !$off, |@tests;
        __gather {
            for self.list -> \item {
                if @left && ?@left[0](item) != $is-on { $is-on = !$is-on; @left.shift }
                last unless $is-on || @left;
                __emit item if $is-on;
            }
        }
    }
    multi method tree() { self.tree(*) }
    multi method tree(Whatever) { self ~~ Iterable:D ?? self.map({ .tree }).item !! self }
    multi method tree(Int $depth) { self ~~ Iterable && $depth > 0 ?? self.map({ .tree($depth - 1) }).item !! self }
    multi method tree(&first, *@rest) { self ~~ Iterable ?? first(@rest ?? self.map({ .tree(|@rest) }) !! self) !! self }
    multi method tree(@levels) { self.tree(|@levels) }
    method slice(*@positions) { my \items = self.cache; @positions.grep({ items.EXISTS-POS($_) }).map({ items[$_] }) }
    method snip(*@matchers) {
        __require-revision-e(self, 'snip');
        my ($turn, $part) = 0, [];
        __gather {
            for self.list -> \item {
                if $turn < @matchers && item !~~ @matchers[$turn] { __emit $part.List; $part = []; ++$turn }
                $part.push(item);
            }
            __emit $part.List if $part;
        }
    }
    method snitch(&report = &note) is raw { __require-revision-e(self, 'snitch'); report(self ~~ Seq ?? self.cache !! self); self }
}

sub __choices(\source, $action) {
    X::Cannot::Lazy.new(action => ".$action from").throw if source.is-lazy;
    __items(source ~~ Baggy ?? source.kxxv !! source ~~ Setty ?? source.keys !! source.list)
}

sub __require-revision-e(Mu \invocant, $method) {
    X::Method::NotFound.new(:invocant(invocant), :$method, typename => invocant.^name).throw if __revision() < 3;
}

# Produces so many values, skips so many, and so on.
sub __skip-in-turns(\source, \counts) {
    my ($turn, $left) = 0, __amount(counts[0], ());
    __gather {
        for source -> \item {
            $left = ++$turn < counts ?? __amount(counts[$turn], ()) !! Inf while $left < 1;
            --$left;
            __emit item if $turn %% 2;
        }
    }
}

sub pick(\count, +values) { values.pick(count) }
sub roll(\count, +values) { values.roll(count) }
sub skip(\count, +values) { values.skip(count) }
sub __6e-rotor(**@arguments, :$partial) { @arguments.tail.rotor(|@arguments.head(*-1), :$partial) }
sub __6e-snip(\matchers, +values) { values.snip(|matchers) }
sub __6e-snitch(|arguments) is raw { arguments == 1 ?? arguments[0].snitch !! arguments[1].snitch(arguments[0]) }
sub __6e-nano() { (now.to-posix[0] * 1_000_000_000).Int }

sub __extremes(\source, \by, \sign, :$k, :$v, :$kv, :$p) {
    my \items = __items(source);
    my \best = __extreme(items, by, sign);
    my \ties = items.pairs.grep({ !by ?? !(.value cmp best) !! by.count > 1 ?? !by.(.value, best) !! !(by.(.value) cmp by.(best)) });
    ties.map({ __as-asked(.key, .value, $k, $kv, $p) }).List
}
