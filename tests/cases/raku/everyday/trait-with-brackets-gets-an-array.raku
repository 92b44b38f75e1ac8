multi trait_mod:<is>(Routine $r, :$tagged!) { say $tagged.raku }
sub f() is tagged[1, 2] { }
