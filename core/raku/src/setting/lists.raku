# List, Array, Slip and Seq.

constant Empty = ().Slip;

# At most a hundred elements are shown.
sub __gists(\source) {
    my \shown = __buffer();
    for source -> \item {
        if shown.elems == 100 { __add(shown, '...'); last }
        __add(shown, item.gist);
    }
    shown.join(' ')
}
sub __rakus(\source) { source.map(-> Mu \item { item.raku }).join(', ') }
sub __sigil(Mu \value) { __is-item(value) ?? '$' !! '' }

sub __list-raku(\list) {
    return '(' ~ __rakus(list.head(100)) ~ '...).lazy' if list.is-lazy;
    '(' ~ __rakus(list) ~ (list.elems == 1 ?? ',)' !! ')')
}

# `*` in the pattern stands for one element.
sub __list-accepts(\pattern, Mu \topic) {
    return False unless topic ~~ Iterable:D;
    return pattern =:= topic<> if pattern.is-lazy || topic.is-lazy;
    my \items = topic.cache;
    for pattern.kv -> \index, Mu \wanted {
        return False unless index < items.elems && wanted.ACCEPTS(items[index]);
    }
    pattern.elems == items.elems
}

sub __immutable(\target, $method) { X::Immutable.new(typename => target.^name, :$method).throw }

augment class List {
    method gist(List:D:) { self.is-lazy ?? '(...)' !! __showing self, '\\', { '(' ~ __gists(self) ~ ')' } }
    method raku(List:D \SELF:) { __is-item(SELF) && !self ?? '$( )' !! __showing self, 'my \\', { __sigil(SELF) ~ __list-raku(self) } }
    method ACCEPTS(List:D: Mu \topic) { __list-accepts(self, topic) }
    method of() { Mu }
    method eager(List:D:) { if self.is-lazy { for self { } } else { self.elems }; self }
    method fmt(List:D: $format = '%s', $separator = ' ') {
        self.map({ $_ ~~ List | Seq ?? .fmt($format, $separator) !! .fmt($format) }).join($separator)
    }
    method rotate(List:D: Int() $by = 1) { self ?? (|self.skip($by % self.elems), |self.head($by % self.elems)).Seq !! ().Seq }
    method Capture(List:D:) { Capture.new(list => self.grep({ $_ !~~ Pair:D }), hash => self.grep(Pair:D)) }
    method push(List:D: |) { __immutable(self, 'push') }
    method append(List:D: |) { __immutable(self, 'append') }
    method unshift(List:D: |) { __immutable(self, 'unshift') }
    method prepend(List:D: |) { __immutable(self, 'prepend') }
    method pop(List:D:) { __immutable(self, 'pop') }
    method shift(List:D:) { __immutable(self, 'shift') }
    method ASSIGN-POS(List:D: \index, Mu \value) is raw {
        __cannot-modify(self) unless __is-item(self.AT-POS(index));
        self.AT-POS(index) = value
    }
}

augment class Array {
    method gist(Array:D:) { self.is-lazy ?? '[...]' !! __showing self, '\\', { '[' ~ __gists(self) ~ ']' } }
    method raku(Array:D \SELF:) {
        return '[...]' if self.is-lazy;
        __showing self, '@', {
            my \items = self.map(-> Mu \item { item<>.raku }).join(', ');
            self.of =:= Mu
                ?? __sigil(SELF) ~ '[' ~ items ~ (self.elems == 1 && self[0] ~~ Iterable ?? ',]' !! ']')
                !! self.^name ~ '.new(' ~ items ~ ')'
        }
    }
    method Array(Array:D:) { self }
    method shape(Array:D:) { (*,) }
    method splice(Array:D: \offset = 0, \size = *, *@replacement) {
        my \start = offset ~~ Whatever ?? self.elems !! __amount(offset, self).Int;
        X::OutOfRange.new(what => 'Offset argument to splice', got => start, range => "0..{self.elems}").throw
            unless 0 <= start <= self.elems;
        my \left = self.elems - start;
        __splice(self, start, size ~~ Callable ?? size.(left) !! __amount(size, ()) min left, @replacement)
    }
}

augment class Slip {
    method defined() { self.DEFINITE && self.Bool }
    method raku(Slip:D \SELF:) {
        return 'Empty' unless self;
        my \text = 'slip' ~ __list-raku(self);
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
}

augment class Seq {
    method new(\iterator) { __pull(iterator) }
    method from-loop(&body, &condition?, &step?) {
        __lazy-if !&condition, __gather { while !&condition || condition() { __emit body(); step() if &step } }
    }
    method sink() { if self.DEFINITE && __is-fresh(self) { for self { } }; Nil }
    method gist(Seq:D:) { self.cache.gist }
    method raku(Seq:D \SELF:) {
        my \text = __list-raku(self.cache) ~ '.Seq';
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
    method ACCEPTS(Seq:D: Mu \topic) { __list-accepts(self.cache, topic) }
    method fmt(Seq:D: |arguments) { self.cache.fmt(|arguments) }
    method rotate(Seq:D: |arguments) { self.List.rotate(|arguments) }
    method Capture(Seq:D:) { self.List.Capture }
}

# An undefined variable becomes an array when something is added to it.
sub __vivify(\variable) { variable = variable ~~ Positional | Hash ?? variable.new !! []; variable<> }

augment class Any {
    multi method push(Any:U \SELF: |values) { __vivify(SELF).push(|values) }
    multi method append(Any:U \SELF: |values) { __vivify(SELF).append(|values) }
    multi method unshift(Any:U \SELF: |values) { __vivify(SELF).unshift(|values) }
    multi method prepend(Any:U \SELF: |values) { __vivify(SELF).prepend(|values) }
}

sub list(+values) { values ~~ List ?? values !! values.list }
sub slip(+values) { values.Slip }
sub cache(+values) { values.cache }
sub push(\target, |values) { target.push(|values) }
sub append(\target, |values) { target.append(|values) }
sub unshift(\target, |values) { target.unshift(|values) }
sub prepend(\target, |values) { target.prepend(|values) }
sub pop(@target) { @target.pop }
sub shift(@target) { @target.shift }
sub splice(@target, |arguments) { @target.splice(|arguments) }
sub rotate(@source, $by = 1) { @source.rotate($by) }
