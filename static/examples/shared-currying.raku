# The same arguments give the same currying, but each class
# gets a concretization of its own. The role's body runs
# once for each.
role Measured[::Unit] {
    say "specializing for {::?CLASS.^name} with {Unit.^name}";
    has Unit $.amount;
}

class Length does Measured[Rat] { }
class Weight does Measured[Rat] { }
class Count  does Measured[Int] { }

say Length.^concretizations[0] =:= Weight.^concretizations[0];
