say "ab" ~~ / <?before $<x>=a { say ~$<x> } > a /;
