# The roles that the engine knows by name. Its own classes only count as doing them, so what is here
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

role Stringy { }

role Numeric {
    multi method Numeric(::?CLASS:D:) { self }
    multi method Bool(::?CLASS:D:) { self != 0 }
    multi method gist(::?CLASS:D:) { self.Str }
}

role Real does Numeric {
    method Bridge() { self.Num }
    multi method Int(::?CLASS:D:) { self.Bridge.Int }
    multi method Num(::?CLASS:D:) { self.Bridge.Num }
    multi method Real(::?CLASS:D:) { self }
    multi method Str(::?CLASS:D:) { self.Bridge.Str }
}

role Rational[::NuT = Int, ::DeT = Int] does Real {
    __not-supported("a class of the program's own that does Rational");
}
