grammar G { proto token v {*}; token v:sym(":a") { <sym> }; token v:sym(":b") { <sym> }; token TOP { <v> } };
say G.parse(":b");
