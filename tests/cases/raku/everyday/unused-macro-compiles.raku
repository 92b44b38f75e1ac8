use experimental :macros;
macro m($x) { quasi { 1 } };
say 2;
