sub f is pure { 1 };
say &f.is-pure;
sub count($x) is nodal { $x.elems };
say &count.^name;
say [[1, 2], [3]]».&count;
