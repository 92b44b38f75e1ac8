role Greeter[$first, $second] { method greet { join ', ', $first, $second } }
role Greeter[$who] { method greet { 'Hello, ' ~ $who } }
role Greeter { method greet { 'Hello' } }
say Greeter['Ada'].greet;
