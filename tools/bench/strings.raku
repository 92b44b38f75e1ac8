# 20,000 rounds of building, splitting, searching and changing strings.
my @words = <role class group candidate currying concretization mixin pun método>;
my ($log, $sum, %seen) = '', 0;
for ^20_000 -> $i {
    my $line = "{@words[$i % 9]}:$i:{@words[$i % 7].uc}";
    my @parts = $line.split(':');
    %seen{@parts[0].flip ~ @parts[2].lc}++;
    $sum += $line.index(':') + $line.substr(2, 5).chars + $line.subst('a', 'bb').chars;
    $log ~= @parts.join('-') ~ "\n" if $line.contains('in');
}
say "checksum ", $sum + $log.chars + %seen.elems;
