# Three declarations share a name, so they are candidates
# of one group. The arguments choose among them, as in any
# multiple dispatch.
role Greeter {
    method greet { "Hello" }
}
role Greeter[Str $name] {
    method greet { "Hello, $name" }
}
role Greeter[Int $times where * > 1] {
    method greet { "Hello! " x $times }
}

class Plain    does Greeter        { }
class Personal does Greeter['Ada'] { }
class Eager    does Greeter[3]     { }

say Greeter.^candidates.elems, " candidates";
say .greet for Plain, Personal, Eager;
