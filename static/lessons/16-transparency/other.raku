subset Positive of Int:D(Cool) where * > 0;
subset Port of Positive where * < 2 ** 16;
say Port.^nominalize;
