say "foo" ~~ *.chars == 3;
say "foo" ~~ *.chars == 1;
say (* o (* * 2))(* + 1)(3);
