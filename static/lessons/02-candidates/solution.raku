role Greeter {
    method greet { 'Hello' }
}
role Greeter[Str $name] {
    method greet { "Hello, $name" }
    method name { $name }
}
role Greeter[Str $greeting, Str $name] {
    method greet { "$greeting, $name" }
}

class Host does Greeter['Ada'] { }

say Host.greet;
say Greeter.^candidates.elems;
say Greeter.^lookup('greet').defined;
say Greeter.^lookup('name').defined;
