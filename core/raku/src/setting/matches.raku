# Regexes, their matches, and substitution. The matching itself is in builtins/matching.rs.

augment class Regex {
    multi method gist(Regex:D:) { self.()[2] }
    multi method raku(Regex:D:) { self.()[2] }
    multi method Bool(Regex:D:) { my $topic = self.()[3]; $topic.defined && self.ACCEPTS($topic).Bool }
}

class Match is Capture is Cool {
    has $.orig;
    has $.from;
    has $.pos;
    has $!text;
    has Mu $!made;
}

augment class Match {
    multi method Str(Match:D:) { $!text }
    multi method Bool(Match:D:) { True }
    multi method Numeric(Match:D:) { $!text.Numeric }
    multi method ACCEPTS(Match:D: Mu \topic) { self }
    multi method gist(Match:D:) { __match-gist(self, ' ') }
    multi method raku(Match:D:) {
        "Match.new(:orig({$!orig.raku}), :from($!from), :pos($!pos)"
            ~ (self.list ?? ", :list({self.list.raku})" !! '')
            ~ (self.hash ?? ", :hash({self.hash.raku})" !! '') ~ ')'
    }
    method to() { $!pos }
    method target() { $!orig }
    method prematch() { $!orig.substr(0, $!from) }
    method postmatch() { $!orig.substr($!pos) }
    method replace-with($replacement) { self.prematch ~ $replacement ~ self.postmatch }
    method make(Mu \made) { $!made = made }
    method made() { $!made // Nil }
    method ast() { $!made // Nil }
    method caps() {
        my @found;
        for |self.list.pairs, |self.hash.pairs -> $group {
            for $group.value ~~ Match ?? ($group.value,) !! $group.value.list -> $capture {
                @found.push($group.key => $capture) if $capture.defined;
            }
        }
        @found.sort({ .value.from * ($!pos + 1) + .value.pos }).List
    }
}

sub __match-gist($match, $margin) {
    "｢$match｣" ~ $match.caps.map({ "\n$margin" ~ .key ~ ' => ' ~ __match-gist(.value, "$margin ") }).join
}

augment class Cool {
    method match($matcher, *%adverbs) { __match(self, $matcher, |%adverbs) }
    method subst($matcher, $replacement = '', :ii(:$samecase), *%adverbs) {
        my $found := __select-matches(self, $matcher, |%adverbs);
        my $result = __replace(self, __match-list($found), $replacement, :$samecase);
        __remember-match($found) if $matcher ~~ Regex;
        $result
    }
    method subst-mutate(\text: |arguments) { __substitute(text, |arguments) }
}

sub __match($text, $matcher, *%adverbs) { __remember-match(__select-matches($text, $matcher, |%adverbs)) }
sub __match-verdict(Mu \topic, \found) { found // False }
sub __substituted($text, |arguments) { $text.subst(|arguments) }

# One match or Nil, unless the adverbs ask for a list.
sub __select-matches(
    $text, $matcher, :g(:$global), :ov(:$overlap), :c(:$continue), :p(:$pos), :$x, :st(:nd(:rd(:th(:$nth))))
) {
    my $listed = $global || $overlap || $x.defined || $nth ~~ Iterable;
    my $most = $listed || $nth.defined ?? Inf !! 1;
    my $found := __matches($text, $matcher, $pos // $continue // 0, $most, :$overlap, anchored => $pos.defined);
    with $nth {
        my $all := $found;
        $found := $nth ~~ Iterable ?? $all[$nth.map(* - 1).head($all.elems).List].grep(*.defined).List
            !! $nth ~~ Whatever ?? $all.tail(1).List
            !! $nth ~~ Callable ?? ($all[$nth($all.elems) - 1],)
            !! ($all[$nth - 1],);
    }
    if $x ~~ Range { $found := $found.elems >= $x.min ?? $found.head($x.max - $x.excludes-max).List !! () }
    elsif $x ~~ Numeric:D && $x < Inf { $found := $found.elems >= $x ?? $found.head($x).List !! () }
    $listed ?? $found !! $found[0] // Nil
}

sub __match-list(\found) { found ~~ Match ?? (found,) !! found // () }

sub __replace($text, @matches, $replacement, :$samecase) {
    my @parts;
    for __between($text, @matches).kv -> $index, $gap {
        @parts.push($gap);
        my $found = @matches[$index] // last;
        my $new = $replacement;
        if $replacement ~~ Callable {
            __remember-match($found);
            $new = $replacement.count ?? $replacement($found) !! $replacement();
        }
        @parts.push($samecase ?? $new.samecase($found.Str) !! ~$new);
    }
    @parts.join
}

# What `s///` does: changes the text, and gives what matched.
sub __substitute(\text, $matcher, $replacement, :ii(:$samecase), *%adverbs) {
    my $found := __select-matches(text, $matcher, |%adverbs);
    text = __replace(text, __match-list($found), $replacement, :$samecase) if $found;
    __remember-match($found)
}
