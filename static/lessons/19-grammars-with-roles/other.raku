role Names   { token name { <alpha>+ } }
role Numbers { token value:sym<number> { \d+ } }
role Truths  { token value:sym<truth> { true | false } }

grammar Setting does Names does Numbers {
    also does Truths;
    token TOP { <name> '=' <value> }
    proto token value {*}
}

say so Setting.parse('depth=3');
say so Setting.parse('debug=true');
