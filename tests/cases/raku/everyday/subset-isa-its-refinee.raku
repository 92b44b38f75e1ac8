subset S of Int;
subset T of S;
say T.isa(S);
say T.isa(Int);
say S.isa(T);
