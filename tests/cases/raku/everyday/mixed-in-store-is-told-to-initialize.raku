role R { method STORE(\t, :$INITIALIZE) { say $INITIALIZE; callsame; self } };
my %i does R = a=>1;
%i = b => 2;
say %i;
my @a does R = 1,2;
say @a;
