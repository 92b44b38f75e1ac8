role F { has Str $.format };
my $format = "a";
my $x = Any.new;
$x does F(:$format);
say $x.format;
