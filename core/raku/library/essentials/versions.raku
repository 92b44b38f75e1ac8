# Version numbers: <https://docs.raku.org/type/Version>

class Version {
    has $!parts is built;
    has int $!plus is built;
    has str $!string is built;
    from 'Mu', <Capture>;
    lacking <minus>;

    multi method new(Str() $text = '') {
        my ($spaced, $previous) = '', 0;
        for $text.comb {
            my $kind = $_ eq '*' ?? $previous - 1 min -1 !! '0' le $_ le '9' ?? 1 !! $_ eq '_' || .lc ne .uc ?? 2 !! 0;
            $spaced ~= ($kind == $previous ?? '' !! ' ') ~ ($kind ?? $_ !! '');
            $previous = $kind;
        }
        my $parts = $spaced.words.map({ '0' le .substr(0, 1) le '9' ?? .Int !! $_ }).List;
        self.bless(:$parts, string => $spaced.words.join('.'), plus => +$text.ends-with('+'))
    }
    method parts() { $!parts<> }
    method whatever() { $!parts.grep('*').Bool }
    method Version() { self }
    multi method Str(Version:D:) { $!string ~ ($!plus ?? '+' !! '') }
    multi method gist(Version:D:) { 'v' ~ self.Str }
    multi method raku(Version:D:) {
        $!parts[0] ~~ Int ?? self.gist !! $!parts ?? "Version.new('{self.Str}')" !! 'Version.new'
    }
    multi method WHICH(Version:D:) { ValueObjAt.new('Version|' ~ self.Str) }
    multi method ACCEPTS(Version:D: Version:D $topic) {
        for $!parts.kv -> $index, $part {
            next if $part eq '*' || ($topic.parts[$index] // 0) eq '*';
            my $order = __compare-version-parts($topic.parts[$index] // 0, $part);
            return $!plus && $order == More if $order;
        }
        True
    }
    method plus() { ?$!plus }
}

sub __compare-versions($left, $right) {
    for ^($left.parts.elems max $right.parts.elems) -> $index {
        my $order = __compare-version-parts($left.parts[$index] // 0, $right.parts[$index] // 0);
        return $order if $order;
    }
    $left.plus <=> $right.plus
}

# A word, as in 1.0.beta, comes before any number.
sub __compare-version-parts($left, $right) {
    ($left ~~ Int) <=> ($right ~~ Int) || ($left ~~ Int ?? $left <=> $right !! $left leg $right)
}
