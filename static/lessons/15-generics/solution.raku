sub couple(::T $first, T $second) { "$first & $second" }

say couple(1, 2);
say couple('a', 'b');
say &couple.signature.params[1].type.HOW.^shortname;
