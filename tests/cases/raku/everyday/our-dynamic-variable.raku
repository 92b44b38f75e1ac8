our $*greeting = 'hello';
sub f { $*greeting };
say f;
