my &couple = -> ::Same $a, Same $b { join ' & ', $a, $b };
say couple(1.5, 2.5);
