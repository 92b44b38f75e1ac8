# Finding regexes and strings in a text, and replacing what is found.

sub __first-match(\text, \matcher, \from, \anchored = False) {
    if matcher ~~ Regex {
        my \cursor = __new-cursor(text, Match, from, Mu, !anchored);
        return cursor && matcher.(cursor) || Nil;
    }
    my \start = text.Str.index(matcher.Str, from) // return Nil;
    anchored && start != from ?? Nil !! __cursor-to(__new-cursor(text, Match, start, Mu, False), start + matcher.Str.chars)
}

# Each match of any of the `matchers`, with the position of that one among them. Of two that start together, the longer wins.
sub __matches-of-any(\text, \matchers) {
    my @next = matchers.map({ __first-match(text, $_, 0) });
    __gather {
        while @next.keys.grep({ @next[$_] }).List -> \alive {
            my \best = alive.min({ @next[$_].from * (text.chars + 1) - @next[$_].to });
            my \found = @next[best]<>;
            __emit Pair.new(best, found);
            my \from = found.to + (found.to == found.from);
            @next[$_] = __first-match(text, matchers[$_], from) if @next[$_].from < from for alive;
        }
    }
}

sub __matches(\text, \matcher, $from is copy, \limit, :$overlap, :$exhaustive, :$anchored) {
    my \found = __buffer();
    my \most = limit ~~ Whatever ?? Inf !! limit;
    while found.elems < most {
        my $match := __first-match(text, matcher, $from, $anchored) // last;
        if $exhaustive {
            $match := __first-match(text, matcher, $match.from, True);
            $from = $match.from + 1;
            while $match { $match.Capture; __add(found, $match.clone); $match := __next-match($match) }
            next;
        }
        __add(found, $match);
        $from = $overlap ?? $match.from + 1 !! $match.pos + ($match.pos == $match.from);
    }
    found
}

# The pieces of text around the matches.
sub __between(\text, \matches) {
    my (\whole, $from) = text.Str, 0;
    my \pieces = __buffer();
    for matches -> \found { __add(pieces, whole.substr($from, 0 max found.from - $from)); $from = found.to }
    __add(pieces, whole.substr($from));
    pieces
}

sub __match($text, $matcher, *%adverbs) { __remember-match(__select-matches($text, $matcher, |%adverbs)) }
sub __match-verdict(Mu \topic, \found) { found // False }
sub __substituted($text, |arguments) { $text.subst(|arguments) }

# One match or Nil, unless the adverbs ask for a list.
sub __select-matches(
    $text, $matcher, :g(:$global), :ov(:$overlap), :ex(:$exhaustive), :c(:$continue), :p(:$pos), :$x, :$as,
    Mu :st(:nd(:rd(:th(:$nth)))),
) {
    X::Str::Match::x.new(got => $x, engine-message => "in Str.match, got invalid value of type {$x.^name} for :x, must be Int or Range").throw
        if $x ~~ Str:D && $x !~~ Numeric;
    __not-supported('a junction for :nth') if $nth.WHAT =:= Junction;
    my $listed = $global || $overlap || $exhaustive || $x.defined || $nth ~~ Iterable;
    my $most = $listed || $nth.defined ?? Inf !! 1;
    my $from = $pos // $continue // 0;
    $from = (__latest-match() andthen .to) // 0 if $from ~~ Bool;
    my $found := __matches($text, $matcher, $from, $most, :$overlap, :$exhaustive, anchored => $pos.defined);
    with $nth {
        die "Attempt to retrieve before :1st match -- :nth($nth)" if $nth ~~ Numeric && $nth < 1;
        my $all := $found;
        $found := $nth ~~ Iterable ?? $all[$nth.map(* - 1).head($all.elems).List].grep(*.defined).List
            !! $nth ~~ Whatever ?? $all.tail(1).List
            !! $nth ~~ Callable ?? ($all[$nth($all.elems) - 1],)
            !! ($all[$nth - 1],);
    }
    if $x ~~ Range { $found := $found.elems >= $x.min + $x.excludes-min ?? $found.head($x.max - $x.excludes-max).List !! () }
    elsif $x ~~ Numeric:D && $x < Inf { $found := $found.elems >= $x ?? $found.head($x).List !! () }
    $found := $found.map(*.Str).List if $as ~~ Str;
    $listed ?? $found !! $found[0] // Nil
}

sub __replace($text, \found, $replacement, :ii(:$samecase), :mm(:$samemark), :ss(:$samespace)) {
    my \matches = found ~~ Match ?? (found,) !! found // ();
    my \parts = __buffer();
    for __between($text, matches).kv -> $index, \gap {
        __add(parts, gap);
        my $found = matches[$index] // last;
        my $new = $replacement;
        if $replacement ~~ Callable {
            __remember-match($found);
            $new = $replacement.count ?? $replacement($found) !! $replacement();
        }
        $new = $samespace ?? __by-words($new, $found.Str, &samecase) !! $new.samecase($found.Str) if $samecase;
        $new = $new.samemark($found.Str) if $samemark;
        __add(parts, $samespace ?? $new.samespace($found.Str) !! ~$new);
    }
    parts.join
}

sub __by-words($text, $pattern, &change) {
    my @models = $pattern.words;
    $text.subst(/\S+/, { change(.Str, (@models > 1 ?? @models.shift !! @models[0]) // '') }, :g)
}

# Gives the new text and what matched.
sub __substitution($text, $matcher, $replacement, %adverbs) {
    my %styles = %adverbs<ii samecase mm samemark ss samespace>:p:delete;
    my \found = __select-matches($text, $matcher, |%adverbs);
    my \changed = __replace($text, found, $replacement, |%styles);
    changed, $matcher ~~ Regex ?? __remember-match(found) !! found
}

# What `s///` does: changes the text, and gives what matched.
sub __substitute(\text, $matcher, $replacement, *%adverbs) {
    my (\changed, \found) := __substitution(text, $matcher, $replacement, %adverbs);
    text = changed if found;
    found
}

sub __comb($text, $matcher, $limit, :$match, :$partial) {
    return $text.comb.rotor($matcher, :$partial).map(*.join).head($limit) if $matcher ~~ Pair && __revision() > 2;
    return __chunks($text, 1, $limit) if $matcher ~~ Str && !$matcher;
    my \found = __matches($text, $matcher, 0, $limit);
    $match ?? found.Seq !! found.map(*.Str)
}

sub __split-at($text, $delimiter, $most, :$skip-empty, :$v, :$k, :$kv, :$p) {
    my \found = __matches-of-any($text, $delimiter ~~ Positional ?? $delimiter.List !! ($delimiter,)).head($most - 1).List;
    my \parts = __gather {
        for __between($text, found.map(*.value)).kv -> \index, \part {
            __emit part if part || !$skip-empty;
            next unless ($v || $k || $kv || $p) && found[index];
            my \by = $delimiter ~~ Positional ?? $delimiter[found[index].key] !! $delimiter;
            __emit __as-asked(found[index].key, by ~~ Regex ?? found[index].value !! found[index].value.Str, $k, $kv, $p);
        }
    }
    __items(parts).Seq
}

# In a string, `a..e` stands for the letters between.
sub __trans-items($side) {
    return ($side,) if $side ~~ Callable;
    return $side.list.map({ $_ ~~ Iterable ?? .Slip !! $_ }).map({ $_ ~~ Callable ?? $_ !! .Str }) unless $side ~~ Str;
    $side.comb(/ . '..' . || . /).map({ .chars == 1 ?? $_ !! slip((.ord .. .substr(3).ord).map(*.chr)) })
}

sub __trans($text, @changes, :c(:$complement), :s(:$squash), :d(:$delete)) {
    my (@matchers, @replacements);
    for @changes -> $change {
        X::Str::Trans::InvalidArg.new(got => $change,
            engine-message => "Only Pair objects are allowed as arguments to Str.trans, got {$change.^name}").throw unless $change ~~ Pair:D;
        my @to = $change.key ~~ Regex ?? ($change.value,) !! __trans-items($change.value);
        my $cycles = $change.key ~~ Str && $change.value ~~ Str && !$squash;
        for __trans-items($change.key).kv -> $index, $item {
            @matchers.push($item);
            @replacements.push(@to[$index] // ($delete || !@to ?? '' !! $cycles ?? @to[$index % @to] !! @to.tail));
        }
    }
    my \found = __matches-of-any($text, @matchers).List;
    my (@parts, $previous);
    for __between($text, found.map(*.value)).kv -> \index, \gap {
        my $to = @replacements[$complement ?? 0 !! (found[index] andthen .key) // 0] // '';
        if $complement {
            @parts.push(($to ~~ Callable ?? $to() !! $to) x ($squash ?? ?gap !! gap.chars), (found[index] andthen .value.Str) // '');
            next;
        }
        @parts.push(gap);
        my \match = (found[index] // last).value;
        if $to ~~ Callable { __remember-match(match); $to = $to.count ?? $to(match) !! $to() }
        @parts.push($to) unless $squash && !gap && $to eqv $previous;
        $previous = $to;
    }
    @parts.join
}

sub __transliterated($text, $from, $to, *%flags) { $text.trans($from => $to, |%flags) }

sub __transliterate(\text, |arguments) {
    my \before = text.Str;
    text = __transliterated(before, |arguments);
    StrDistance.new(before => before, after => text.Str)
}
