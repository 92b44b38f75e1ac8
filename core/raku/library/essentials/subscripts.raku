# Slices and subscript adverbs. `$keyed` tells `{ }` from `[ ]`.

# A subscript with any `*` in it worked out, and with a lazy list cut off where the elements end.
sub __resolve($keyed, Mu \target, Mu \index) is raw {
    return-rw index unless index.DEFINITE;
    return $keyed ?? target.keys.List !! ^target.elems if index ~~ Whatever;
    return-rw index if $keyed;
    return 0 if target ~~ Failure;
    return __resolve(False, target, index.(|(target.elems xx index.count))) if index ~~ Code;
    return index.Int unless __flattens(index);
    return index unless index.is-lazy;
    my \within = __buffer();
    for index -> \place { last unless target.EXISTS-POS(place); __add(within, place) }
    within
}

sub __slice($keyed, Mu \target, Mu \written = *, *%adverbs) is raw {
    return __thread(written, -> Mu \one { __slice($keyed, target, one, |%adverbs) }) if __junction-kind(written);
    return target.list if written ~~ Whatever && !$keyed && !%adverbs && target !~~ List | Seq | Range;
    my \index = __resolve($keyed, target, written);
    if __flattens(index) {
        return __items(index.map(-> Mu \one { __slice($keyed, target, one) })) unless %adverbs;
        # `*-1` is worked out before anything is deleted.
        my \places = __items(index.map(-> Mu \one { __resolve($keyed, target, one) }));
        return __items(places.map(-> Mu \one { __with-adverbs($keyed, target, one, |%adverbs) }));
    }
    die "Indexing requires an instance, tried to do: [ ({index.^name}) ]" unless $keyed || index.DEFINITE;
    return-rw $keyed ?? target.AT-KEY(index) !! target.AT-POS(index) unless %adverbs;
    my \found = __with-adverbs($keyed, target, index, |%adverbs);
    found ~~ Slip ?? found.List !! found
}

sub __with-adverbs($keyed, Mu \target, Mu \index, :$exists, :$delete, :$k, :$v, :$kv, :$p) is raw {
    my \form = $k // $v // $kv // $p;
    __refuse-adverbs(target, (:$exists, :$k, :$kv, :$p, :$v)) if form.defined
        && ($k.defined + $v.defined + $kv.defined + $p.defined > 1 || $exists.defined && ($k.defined || ($keyed ?? $v.defined !! $v)));
    my \present = (form || $exists.defined) && ($keyed ?? target.EXISTS-KEY(index) !! target.EXISTS-POS(index));
    return Empty if form && !present;
    my \value = $delete ?? ($keyed ?? target.DELETE-KEY(index) !! target.DELETE-POS(index))
        !! $exists.defined || $k.defined ?? Nil
        !! $keyed ?? target.AT-KEY(index) !! target.AT-POS(index);
    __as-asked(index<>, $exists.defined ?? ?present == ?$exists !! $v.defined ?? value<> !! value, $k.defined, $kv.defined, $p.defined)
}

sub __assign-slice($keyed, Mu \target, Mu \written, Mu \value) is raw {
    my \index = __resolve($keyed, target, written);
    return-rw $keyed ?? target.ASSIGN-KEY(index, value) !! target.ASSIGN-POS(index, value) unless __flattens(index);
    my \places = __slice($keyed, target, index);
    places ?? places.STORE(value) !! places
}

sub __bind-slice($keyed, Mu \target, Mu \written, Mu \value) is raw {
    my \index = __resolve($keyed, target, written);
    __not-supported('binding to a slice') if __flattens(index);
    $keyed ?? target.BIND-KEY(index, value) !! target.BIND-POS(index, value)
}
