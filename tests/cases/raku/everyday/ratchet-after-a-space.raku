say "ab" ~~ / a : b /;
say "ab" ~~ /<alpha> : b/;
say "aB" ~~ / a :i b /;
say "ab" ~~ /:i a :!i b /;
