role R is Grammar { token a { a } };
grammar G does R { token TOP { <a> } };
say G.^mro;
say G.parse('a');
