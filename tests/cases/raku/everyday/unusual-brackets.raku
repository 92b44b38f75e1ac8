say 3 #`❮ a ❯ + 1;
say q〝a〞;
say q⟦b⟧;
say "<" ~~ /< + \< \> >/;
