# List, Array, Slip and Seq.

class Array is List {
    describes <Mu $!descriptor>;
    from 'arrays::METHODS', <
        new* STORE* ASSIGN-POS* BIND-POS* DELETE-POS* push* append* unshift* prepend* pop shift clone* of*
        default name
    >;
    from 'meta::MIXINS', <^parameterize>;
    from 'lists::SHARED_METHODS', <AT-POS*>;
    from 'lists::ANY_METHODS', <List* Slip*>;
    from 'Mu', <WHICH*>;
    from 'Any', <flat* iterator* reverse tail*>;
    from 'List', <fmt* rotate from-iterator>;
    lacking <
        FLATTENABLE_LIST GRAB_ONE INSTANTIATE-GENERIC* TEMP-LET-LOCALIZE TEMP-LET-RESTORE from-list grab*
        is-generic* reification-target set-shape*
    >;

    multi method raku(Array:D \SELF:) {
        return '[...]' if self.is-lazy;
        __showing self, '@', {
            my \items = self.map(-> Mu \item { item<>.raku }).join(', ');
            self.of =:= Mu
                ?? __sigil(SELF) ~ '[' ~ items ~ (self.elems == 1 && self[0] ~~ Iterable ?? ',]' !! ']')
                !! self.^name ~ '.new(' ~ items ~ ')'
        }
    }
    method shape(Array:D:) { (*,) }
    multi method splice(Array:D: \offset = 0, \size = *, *@replacement) {
        my \start = offset ~~ Whatever ?? self.elems !! __amount(offset, self).Int;
        X::OutOfRange.new(what => 'Offset argument to splice', got => start, range => "0..{self.elems}").throw
            unless 0 <= start <= self.elems;
        my \left = self.elems - start;
        __splice(self, start, size ~~ Callable ?? size.(left) !! __amount(size, ()) min left, @replacement)
    }
    method dynamic(Array:D:) { __has-dynamic-name(self) }
}

class List is Cool does Iterable does Positional {
    describes <Mu $!reified Mu $!todo>;
    from '__Choosing', <pick* roll*>;
    from 'lists::SHARED_METHODS', <elems* Int* Numeric* Bool* Str* AT-POS* EXISTS-POS*>;
    from 'lists::LIST_METHODS', <new STORE*>;
    from 'Any', <
        BIND-POS antipairs* combinations* end* head* invert* iterator* keys* kv* pairs* permutations* reverse
        sort* sum* tail* values*
    >;
    from 'lists::ANY_METHODS', <List* Slip* is-lazy* join list*>;
    from 'Cool', <chrs*>;
    from 'object::METHODS', <sink>;
    lacking <
        FLATTENABLE_HASH FLATTENABLE_LIST Supply* from-slurpy from-slurpy-flat from-slurpy-onearg
        reification-target
    >;

    multi method gist(List:D:) {
        my \brackets = self ~~ Array ?? '[]' !! '()';
        self.is-lazy ?? brackets.comb.join('...') !! __showing self, '\\', { brackets.substr(0, 1) ~ __gists(self) ~ brackets.substr(1) }
    }
    multi method raku(List:D \SELF:) { __is-item(SELF) && !self ?? '$( )' !! __showing self, 'my \\', { __sigil(SELF) ~ __list-raku(self) } }
    multi method ACCEPTS(List:D: Mu \topic) { __list-accepts(self, topic) }
    method eager(List:D:) { if self.is-lazy { for self { } } else { self.elems }; self }
    multi method fmt(List:D: $format = '%s', $separator = ' ') {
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
    multi method Array(List:D:) { self.WHAT =:= Array ?? self !! __array(self) }
    method from-iterator(\iterator) { self.new(|__pull(iterator)) }
    method from(List:D:) { self ?? self[0].from !! Nil }
    method to(List:D:) { self ?? self.tail.to !! Nil }
}

class Seq is Cool does Iterable does Sequence {
    describes <Iterator $!iter>;
    from '__MoreLists', <slice*>;
    from 'lists::SHARED_METHODS', <elems* Int Numeric Bool cache>;
    from 'lists::ANY_METHODS', <Seq* is-lazy* join>;
    from 'Any', <end head* iterator reverse sort*>;

    multi method new(\iterator) { __pull(iterator) }
    multi method from-loop(&body, &condition?, &step?) {
        __lazy-if !&condition, __gather { while !&condition || condition() { __emit body(); step() if &step } }
    }
    method sink() { if self.DEFINITE && __is-fresh(self) { for self { } }; Nil }
    multi method raku(Seq:D \SELF:) {
        my \text = __list-raku(self.cache) ~ '.Seq';
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
    multi method ACCEPTS(Seq:D: Mu \topic) { __list-accepts(self.cache, topic) }
    method rotate(Seq:D: |arguments) { self.List.rotate(|arguments) }
    method Capture(Seq:D:) { self.List.Capture }
}

class Slip is List {
    from '__MoreLists', <are* toggle*>;
    from 'lists::ANY_METHODS', <List* Slip* join>;
    from 'Any', <
        batch* deepmap* duckmap* first* grep* head* map* maxpairs* minpairs* nodemap* pairup* repeated* rotor*
        skip* sort* squish* tail* unique*
    >;

    multi method defined() { self.DEFINITE && self.Bool }
    multi method raku(Slip:D \SELF:) {
        return 'Empty' unless self;
        my \text = 'slip' ~ __list-raku(self);
        __is-item(SELF) ?? '$(' ~ text ~ ')' !! text
    }
}

role Array::Typed[::TValue] does Positional[TValue] { from 'arrays::METHODS', <new BIND-POS> }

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

# `*` in the pattern stands for one element, and `**` for any number.
sub __list-accepts(\pattern, Mu \topic) {
    return False unless topic ~~ Iterable:D;
    return pattern =:= topic<> if pattern.is-lazy || topic.is-lazy;
    my \items = topic.cache;
    for pattern.kv -> \index, Mu \wanted {
        return so (index .. items.elems).first({ __list-accepts(pattern.skip(index + 1).List, items.skip($_)) }).defined
            if wanted.^name eq 'HyperWhatever';
        return False unless index < items.elems && wanted.ACCEPTS(items[index]);
    }
    pattern.elems == items.elems
}

sub __immutable(\target, $method) { X::Immutable.new(typename => target.^name, :$method).throw }

# An undefined variable becomes an array when something is added to it.
sub __vivify(\variable) { variable = variable ~~ Positional | Hash ?? variable.new !! []; variable<> }

sub list(+values) { values ~~ List ?? values !! values.list }
sub slip(**@values is raw) { (@values.elems == 1 ?? @values[0] !! @values).Slip }
sub cache(+values) { values.cache }
sub push(\target, **@values is raw) { target.push(|@values) }
sub append(\target, **@values is raw) { target.append(|@values) }
sub unshift(\target, |values) { target.unshift(|values) }
sub prepend(\target, |values) { target.prepend(|values) }
sub pop(@target) { @target.pop }
sub shift(@target) { @target.shift }
sub splice(@target, |arguments) { @target.splice(|arguments) }
sub rotate(@source, $by = 1) { @source.rotate($by) }

# What `return |values` and `take |values` give.
sub __unslipped(\values) is raw { values.elems == 1 ?? values[0] !! values ?? values.List !! Nil }
