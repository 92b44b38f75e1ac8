our int32 constant V = 0;
say V;
