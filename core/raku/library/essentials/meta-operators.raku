# Operators that take an operator, and the routine forms of those that the compiler inlines.

sub __negated(&op) { -> Mu \left, Mu \right { !op(left, right) } }
sub __reversed(&op) { -> Mu \left, Mu \right { op(right, left) } }
sub __assigning(&op) {
    my \identity = __identity(__infix-symbol(&op));
    -> Mu \left, Mu \right { left = op(left.DEFINITE ?? left !! identity // left, right) }
}

# The `+` of `&infix:<+>`, and nothing for other code.
sub __infix-symbol(&op) { &op.name.starts-with('infix:<') ?? &op.name.substr(7).chop !! '' }

# What an operator gives for no operands.
sub __identity($name) {
    return 0 if $name eq '+' || $name eq '-' || $name eq '+|' || $name eq '+^' || $name eq 'gcd';
    return 1 if $name eq '*' || $name eq '**' || $name eq 'lcm';
    return '' if $name eq '~';
    return -1 if $name eq '+&';
    return True if $name eq '&&' || $name eq 'and' || $name eq '?&';
    return False if $name eq '||' || $name eq 'or' || $name eq '?|' || $name eq '?^';
    return Any if $name eq '//';
    fail X::NoZeroArgMeaning.new(name => "infix:<$name>")
}

sub __reduce(&op, \source, :$assoc!, :$triangular, :$name!) {
    my \values = __flattens(source) ?? source !! (source,);
    return __fold-with(&op, values, $triangular) if $assoc eq 'left' && &op.arity > 2;
    if $assoc eq 'right' {
        return __reduce(__reversed(&op), values.reverse, :assoc<left>, :$triangular, :$name);
    }
    return op(|($name eq ',' ?? values !! values.map(-> Mu \value { value<> }))) if $assoc eq 'list' && !$triangular;
    my \steps = __gather {
        my \seen = __buffer();
        my $count = 0;
        my $result := True;
        my $previous := Nil;
        for values -> \value {
            if $assoc eq 'left' { $result := $count ?? op($result, value) !! value<> }
            elsif $assoc eq 'list' { __add(seen, value); $result := op(|seen) }
            elsif $count { $result := $result && op($previous, value); $previous := value }
            else { $previous := value }
            ++$count;
            __emit $result if $triangular;
        }
        __emit $($result, $count) unless $triangular;
    }
    return __lazy-if(values.is-lazy, steps) if $triangular;
    X::Cannot::Lazy.new(action => 'reduce').throw if values.is-lazy;
    my \outcome = __items(steps)[0];
    return outcome[0]<> if outcome[1] > 1 || $assoc eq 'chain';
    return __identity($name) unless outcome[1];
    $name eq '+' || $name eq '*' ?? +outcome[0] !! $name eq '~' && outcome[0] !~~ Positional ?? ~outcome[0] !! outcome[0]<>
}

# `reduce` and `produce`, whose code may be an operator or may take more than two values.
sub __fold-with(&with, \source, $triangular) {
    my \name = __infix-symbol(&with);
    my \values = source.is-lazy ?? source !! __items(source);
    return Nil unless $triangular || name || values;
    if __takes(&with) > 2 {
        my \groups = (values[0], |values.skip.rotor(&with.count - 1));
        return __reduce(-> Mu \held, \group { &with.(held, |group) }, groups, :assoc<left>, :$triangular, :name(name));
    }
    __reduce(&with, values, assoc => name eq '**' ?? 'right' !! 'left', :$triangular, :name(name))
}

sub __apply(&op, \operands) is raw {
    &op =:= &infix:<,> ?? operands !! operands.elems == 2 ?? op(operands[0], operands[1]) !! operands.reduce(&op)
}

sub __operand(Mu \value) { __flattens(value) ?? value !! (value,) }

sub __zip-with(&op, **@lists is raw) {
    my \sources = __items(@lists.map(&__operand));
    __lazy-if sources && !sources.grep(!*.is-lazy), __gather {
        my \cursors = __items(sources.map({ __cursor(__extended($_)) }));
        while cursors {
            my \row = __buffer();
            for cursors -> \cursor {
                my \item = cursor.pull-one;
                last if item =:= IterationEnd;
                __add(row, item);
            }
            last if row.elems < cursors.elems;
            __emit __apply(&op, row);
        }
    }
}

# A list that ends in `*` repeats the element before it.
sub __extended(\list) {
    return list unless list ~~ List && !list.is-lazy && list.elems > 1 && list[*-1] ~~ Whatever;
    (|list.head(*-1), |(list[*-2] xx *))
}

sub __cross-with(&op, **@lists is raw) {
    my \sources = __items(@lists.map({ __operand($_).cache }));
    __lazy-if __any-lazy(sources), __gather { __emit-crossings(&op, sources, ()) if sources }
}

sub __emit-crossings(&op, \sources, \row) {
    if row.elems == sources.elems { __emit __apply(&op, row) }
    else { for sources[row.elems] -> \item { __emit-crossings(&op, sources, (|row, item)) } }
    Nil
}

sub infix:<Z>(+lists, :&with = &infix:<,>) { __zip-with(&with, |lists) }
sub infix:<X>(+lists, :&with = &infix:<,>) { __cross-with(&with, |lists) }
sub zip(+lists, :&with = &infix:<,>) { __zip-with(&with, |lists.map({ $_<> })) }
sub cross(+lists, :&with = &infix:<,>) { __cross-with(&with, |lists.map({ $_<> })) }

sub roundrobin(+lists, :$slip) {
    my \sources = __items(lists.map(-> Mu \list { __operand(list).cache }));
    my \rows = (^(0 max sources.map(*.elems).max)).map(-> \index { __items(sources.grep(*.elems > index).map(*[index])) });
    $slip ?? rows.map(*.Slip) !! rows
}

sub __hyper(&op, Mu \left, Mu \right, $stretch-left, $stretch-right) is raw {
    my \deeper = -> Mu \a, Mu \b { __hyper(&op, a, b, $stretch-left, $stretch-right) };
    if left ~~ Map:D && right ~~ Map:D {
        my \keys = (|left.keys, |right.keys).unique.grep({
            (left.EXISTS-KEY($_) || $stretch-left == $stretch-right && !$stretch-left || $stretch-left && !$stretch-right)
                && (right.EXISTS-KEY($_) || !$stretch-left)
        });
        return left.new(keys.map({
            $_ => left.EXISTS-KEY($_) && right.EXISTS-KEY($_) ?? deeper.(left{$_}, right{$_}) !! left{$_} // right{$_}
        }));
    }
    return __rebuild(left<>, -> Mu \value { deeper.(value, right) }) if left ~~ Map:D;
    return __rebuild(right<>, -> Mu \value { deeper.(left, value) }) if right ~~ Map:D;
    return-rw op(left, right) unless left ~~ Iterable:D || right ~~ Iterable:D;
    my \lefts = left ~~ Iterable:D ?? __items(left) !! (left,);
    my \rights = right ~~ Iterable:D ?? __items(right) !! (right,);
    unless $stretch-left || $stretch-right || lefts.elems == rights.elems {
        X::HyperOp::NonDWIM.new(operator => &op, left-elems => lefts.elems, right-elems => rights.elems).throw;
    }
    # A last `*` repeats what is before it.
    my \nth = -> \items, \index { items.elems > 1 && items.tail ~~ Whatever ?? items[index min items.elems - 2] !! items[index % items.elems] };
    my \count = !lefts || !rights ?? 0 !! !$stretch-left ?? lefts.elems !! !$stretch-right ?? rights.elems !! lefts.elems max rights.elems;
    my \results = __items((^count).map({ deeper.(nth.(lefts, $_), nth.(rights, $_)) }));
    my \model = left ~~ Iterable:D ?? left !! right;
    model !~~ Array ?? results !! model.WHAT =:= Array || model.of !=:= Mu ?? __array(results) !! model.new(|results)
}

# The methods that apply to a list as a whole, so that `».` does not descend for them.
constant __NODAL = ' Array Bag BagHash Hash List Map Mix MixHash Seq Set SetHash Slip all antipairs any append batch '
    ~ 'categorize classify combinations deepmap duckmap eager elems end first flat flatmap grep hash invert join keys kv '
    ~ 'list map max min minmax nodemap none one pairs pairup permutations pick pop prepend produce push reduce repeated '
    ~ 'reverse roll rotate rotor shift sort splice squish sum unique unshift values AT-POS AT-KEY EXISTS-POS EXISTS-KEY ';

# `$called` is the method's name, or the routine that stands for one.
sub __hyper-call(Mu \target, &code, $called) {
    my \nodal = $called ~~ Str ?? __NODAL.contains(" $called ") !! $called.?nodal;
    return target.nodemap(&code) if nodal && target ~~ Map;
    nodal ?? __items(target.map(&code)) !! target.deepmap(&code)
}

sub infix:<o>(&outer = { $_ }, &inner = { $_ }) {
    my \spreads = __takes(&outer) > 1;
    my \composed = sub (|arguments) { spreads ?? outer(|inner(|arguments)) !! outer(inner(|arguments)) };
    !__place(&inner).defined ?? composed !! __with-parameters(composed, &inner.signature.params)
}

sub prefix:<++>(\variable) { variable = (variable // 0).succ }
sub prefix:<-->(\variable) { variable = (variable // 0).pred }
sub postfix:<++>(\variable) { my \old = (variable // 0)<>; variable = old.succ; old }
sub postfix:<-->(\variable) { my \old = (variable // 0)<>; variable = old.pred; old }
sub infix:<xx>(Mu \value, \count) { __repeat({ value }, count) }
sub infix:<&&>(Mu \left = True, Mu \right = left) { left ?? right !! left }
sub infix:<||>(Mu \left = False, Mu \right = left) { left ?? left !! right }
sub infix:<//>(Mu \left = Any, Mu \right = left) { left.defined ?? left !! right }
sub infix:<and>(Mu \left = True, Mu \right = left) { left ?? right !! left }
sub infix:<or>(Mu \left = False, Mu \right = left) { left ?? left !! right }
sub infix:<^^>(+values) { my \held = __items(values.grep(*.so)); held.elems > 1 ?? Nil !! held ?? held[0] !! values.tail // False }
sub infix:<xor>(+values) { &infix:<^^>(values) }
sub infix:<andthen>(+values) { values.grep(!*.defined) ?? Empty !! values ?? values.tail !! True }
sub infix:<orelse>(+values) { values.first(*.defined) // values.tail }
sub infix:<~~>(Mu \topic, Mu \matcher) { matcher.ACCEPTS(topic) }
sub infix:<!~~>(Mu \topic, Mu \matcher) { !matcher.ACCEPTS(topic) }

sub prefix:<!>(Mu \value) { value ?? False !! True }
sub infix:<notandthen>(+values) { values.head(*-1).grep(*.defined) ?? Empty !! values ?? values.tail !! True }
