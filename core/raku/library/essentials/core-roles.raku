# The roles that sigils and loops rely on.

role Associative[::TValue = Mu, ::TKey = Str(Any)] {
    method of() { TValue }
    method keyof() { TKey }
}

role Callable[::T = Mu] {
    lacking <Capture>;
    method of() { T }
    method returns() { T }
}

role Iterable {
    from 'object::METHODS', <item>;
    from 'Any', <Bag* BagHash* Mix* MixHash* Set* SetHash* flat>;
    lacking <hyper race>;

    method iterator() { ... }
    method lazy() { __lazy-if True, __each(self) }
    method lazy-if(\wanted) { wanted ?? self.lazy !! self }
}

role Positional[::T = Mu] { method of() { T } }

role PositionalBindFailover {
    describes <Mu $!list>;
    from 'lists::ANY_METHODS', <list*>;
    from 'Any', <iterator>;

    method cache() { __pull(self.iterator).List }
}

role Sequence does PositionalBindFailover {
    from 'lists::SHARED_METHODS', <Numeric Str* AT-POS* EXISTS-POS*>;
    from 'lists::ANY_METHODS', <List* Slip*>;
    from 'object::METHODS', <Stringy*>;
    from 'Any', <Array* eager*>;

    multi method fmt(Sequence:D: |arguments) { self.cache.fmt(|arguments) }
    multi method gist(Sequence:D:) { self.cache.gist }
}
