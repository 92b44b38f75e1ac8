# Ordering, summing up and grouping the whole of a list.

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
