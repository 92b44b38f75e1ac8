# The methods that need the whole of a list: ordering, summing up and grouping.

augment class Any {
    method elems() { self.DEFINITE ?? self.list.elems !! 1 }
    method end() { self.elems - 1 }
    method cache() { self.list }
    method Array() { __array(self.List) }
    method hash() { self.DEFINITE ?? __hash(self) !! __hash() }
    method Hash() { self.hash }
    method Map() { Map.new(self.hash) }
    method any() { any(self.list) }
    method all() { all(self.list) }
    method one() { one(self.list) }
    method none() { none(self.list) }
    method sum() { my $sum = 0; for self -> \item { $sum = $sum + item }; $sum }
    method reduce(&with) { __fold-with(&with, self, False) }
    method produce(&with) { __fold-with(&with, self, True) }
    method reverse() {
        my \items = __items(self);
        __gather { my $index = items.elems; __emit items[--$index] while $index }
    }
    method sort(&by?) {
        X::Cannot::Lazy.new(action => 'sort').throw if self.is-lazy;
        my \items = __items(self);
        return __sort-by-keys(items, items) unless &by;
        return __merge-sort(items, &by).Seq if &by.count >= 2;
        __sort-by-keys(items, items.map(-> Mu \item { by(item).item }))
    }
    method min(&by?) { __extreme(self, &by, -1) // Inf }
    method max(&by?) { __extreme(self, &by, 1) // -Inf }
    method minmax(&by?) { my \items = __items(self.flat); items.min(&by) .. items.max(&by) }
    method minpairs() { my \pairs = self.pairs.cache; my \least = pairs.map(*.value).min; pairs.grep(*.value eqv least) }
    method maxpairs() { my \pairs = self.pairs.cache; my \most = pairs.map(*.value).max; pairs.grep(*.value eqv most) }
    method classify(\test, :&as, :$into = Hash[Mu, Mu].new) { __group($into, test, self, &as, False) }
    method categorize(\test, :&as, :$into = Hash[Mu, Mu].new) { __group($into, test, self, &as, True) }
    method combinations(\sizes = 0 .. *) {
        my \items = __items(self);
        __gather { for sizes<> -> \size { last if size > items.elems; __emit-combinations(items, (), 0, size) if size >= 0 } }
    }
    method permutations() { my \items = __items(self); __gather { __emit-permutations((), items) } }
}

sub __merge-sort(\items, &order) {
    return items if items.elems < 2;
    my \half = items.elems div 2;
    my \left = __merge-sort(__items(items.head(half)), &order);
    my \right = __merge-sort(__items(items.skip(half)), &order);
    my \merged = __buffer();
    my ($l, $r) = 0, 0;
    for ^items.elems {
        __add(merged, $l == half || $r < right.elems && order(left[$l], right[$r]) > 0 ?? right[$r++] !! left[$l++]);
    }
    merged
}

# The first of the defined elements that are furthest in the direction of `sign`.
sub __extreme(\source, \by, \sign) {
    X::Cannot::Lazy.new(action => sign < 0 ?? '.min' !! '.max').throw if source.is-lazy;
    my \order = !by ?? &__compare !! by.count >= 2 ?? by !! -> \a, \b { __compare(by.(a), by.(b)) };
    my $best;
    for source -> \item { $best = item if item.DEFINITE && (!$best.DEFINITE || order.(item, $best) * sign > 0) }
    $best<>
}

sub __group(\into, \test, \source, \as, $several) {
    for source -> \item {
        my \found = test ~~ Callable ?? test.(item) !! test ~~ Associative ?? test{item} !! test[item];
        for $several ?? found.list !! (found,) -> \path {
            my $place := into;
            for path ~~ Iterable ?? path.list !! (path,) -> \key {
                $place = into.new unless $place.DEFINITE;
                $place := $place.AT-KEY(key);
            }
            $place = [] unless $place.DEFINITE;
            $place.push(as ?? as.(item) !! item);
        }
    }
    into<>
}

sub __emit-combinations(\items, \chosen, \from, \size) {
    if size == 0 { __emit chosen }
    else { __emit-combinations(items, (|chosen, items[$_]), $_ + 1, size - 1) for from .. items.elems - size }
    Nil
}

sub __emit-permutations(\chosen, \left) {
    __emit chosen unless left;
    __emit-permutations((|chosen, left[$_]), (|left.head($_), |left.skip($_ + 1))) for ^left.elems;
    Nil
}

sub elems(\source) { source.elems }
sub end(\source) { source.end }
sub sum(+values) { values.sum }
sub join(\separator = '', *@values) { @values.join(separator) }
sub reverse(+values) { values.reverse }
sub reduce(&with, +values) { values.reduce(&with) }
sub produce(&with, +values) { values.produce(&with) }
sub sort(|arguments) { arguments[0] ~~ Code ?? list(|arguments.list.skip).sort(arguments[0]) !! list(|arguments).sort }
sub min(+values, :&by) { values.min(&by) }
sub max(+values, :&by) { values.max(&by) }
sub minmax(+values, :&by) { values.minmax(&by) }
sub classify(\test, +values, *%options) { values.classify(test, |%options) }
sub categorize(\test, +values, *%options) { values.categorize(test, |%options) }
sub combinations(\source, \sizes = 0 .. *) { (source ~~ Iterable ?? source !! ^source).combinations(sizes) }
sub permutations(\source) { (source ~~ Iterable ?? source !! ^source).permutations }
sub infix:<min>(+values) { values.min }
sub infix:<max>(+values) { values.max }
sub infix:<minmax>(+values) { values.minmax }
sub infix:<cmp>(\left, \right) { __compare(left, right) <=> 0 }
