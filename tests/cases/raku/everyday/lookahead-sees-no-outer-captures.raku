say "aa" ~~ / (a) <?before $0> /;
say "ab" ~~ / (a) <!before $0> /;
say "aa" ~~ / (a) <!before $0> /;
