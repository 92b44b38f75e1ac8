my $m = mix <a a>;
try $m<a>++;
say $m;
say mix() (<=) (a => -1).Mix;
say (a => -1).Mix (==) mix();
