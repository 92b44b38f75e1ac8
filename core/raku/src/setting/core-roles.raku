# Roles that the engine knows by name. Its own classes only count as doing them, so what is here
# is for a program's classes.

role Positional[::T = Mu] {
    method of() { T }
}

role Associative[::TValue = Mu, ::TKey = Str(Any)] {
    method of() { TValue }
    method keyof() { TKey }
}

role Callable[::T = Mu] {
    method of() { T }
    method returns() { T }
}

role Iterable { }

role PositionalBindFailover { }

role Sequence does PositionalBindFailover { }
