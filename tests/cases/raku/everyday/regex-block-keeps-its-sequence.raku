"a" ~~ /a { make (1,2).map(*+1) }/;
say @($/.ast);
say @($/.ast);
