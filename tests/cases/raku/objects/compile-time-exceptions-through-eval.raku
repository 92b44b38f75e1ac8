role Needs { method part { ... } }
role Left { has $.id }
role Right { has $.id }
try EVAL 'class Lacks does Needs { }';
say $!.^name;
try EVAL 'class Both does Left does Right { }';
say $!.^name, ': ', $!.message;
