# Matches, grammars, and the rules that every grammar has. The matching itself is in src/regex/.

class Match is Capture is Cool does NQPMatchRole {
    describes <
        int $!from int $!pos int $!to Mu $!shared Mu $!braid Mu $!bstack Mu $!cstack Mu $!regexsub Mu $!restart Mu
        $!made Mu $!match str $!name
    >;
    from 'matches::METHODS', <from to pos orig made ast actions Bool* Str Capture make AT-KEY ws>;
    from 'Cool', <Int>;
    from 'Mu', <WHICH*>;
    from 'object::METHODS', <clone not*>;
    lacking <
        BUILD CALL_SUBRULE CURSOR_MORE CURSOR_NEXT CURSOR_OVERLAP DELEGATE-ACCEPTS DYNQUANT_LIMITS INDMETHOD
        INDRULE INTERPOLATE* INTERPOLATE_ASSERTION* OTHERGRAMMAR RECURSE
    >;
    foreign <to target make from pos orig>;
    unlisted <
        new list hash actions Capture AT-KEY FAILGOAL at same ws ww wb ident alpha alnum upper lower digit xdigit space
        blank cntrl punct graph CURSOR __print
    >;

    method new(:$orig, :$from = 0, :$pos, :$to = $pos, :$list, :$hash, Mu :$made, Mu :$ast, *%attributes) {
        return self.bless(|%attributes) if self ~~ Grammar && !$orig.defined;
        my \found = __cursor-to(__new-cursor($orig // '', self, $from, Mu, False), $to // $from);
        found.make($_) with $made // $ast;
        __set-captures(found, Capture.new(list => $list // (), hash => $hash // {}))
    }
    method list(Match:D:) { self.Capture.list }
    method hash(Match:D:) { self.Capture.hash }
    method MATCH() { self }
    method STR() { self.Str }
    multi method Numeric(Match:D:) { self.Str.Numeric }
    multi method ACCEPTS(Match:D: Mu \topic) { self }
    multi method gist(Match:D:) { self ?? __match-gist(self, ' ') !! '#<failed match>' }
    multi method raku(Match:D:) {
        "Match.new(:orig({self.orig.raku}), :from({self.from}), :pos({self.pos})"
            ~ (self.list ?? ", :list({self.list.raku})" !! '')
            ~ (self.hash ?? ", :hash({self.hash.raku})" !! '')
            ~ (self.made.defined ?? ", :made({self.made.raku})" !! '') ~ ')'
    }
    method target() { self.orig.Str }
    method prematch() { self.target.substr(0, self.from) }
    method postmatch() { self.target.substr(self.to) }
    method replace-with($replacement) { self ?? self.prematch ~ $replacement ~ self.postmatch !! Nil }
    method caps() {
        my @found;
        for |self.list.pairs, |self.hash.pairs -> $group {
            for $group.value ~~ Match ?? ($group.value,) !! $group.value.list -> \capture {
                @found.push($group.key => capture<>) if capture.defined;
            }
        }
        @found.sort({ .value.from * (self.pos + 1) + .value.pos }).List
    }
    method chunks() {
        my $from = self.from;
        __gather {
            for |self.caps, Nil -> \capture {
                my \to = capture ?? capture.value.from !! self.to;
                __emit '~' => self.target.substr($from, to - $from) if to > $from;
                if capture { __emit capture; $from = capture.value.to }
            }
        }
    }

    method FAILGOAL($goal, $?) { __cursor-to(self, Nil) }
    method at($position) { __cursor-to(self, $position == self.pos ?? self.pos !! Nil) }
    method same() {
        my \same = self.pos && self.target.substr(self.pos - 1, 1) eq self.target.substr(self.pos, 1);
        __cursor-to(self, same ?? self.pos !! Nil)
    }
    token ww { <?after \w> <?before \w> }
    token wb { << | >> }
    token ident { <[_] + :L> \w* }
    token alpha { <[_] + :L> }
    token alnum { \w }
    token upper { <:Lu> }
    token lower { <:Ll> }
    token digit { \d }
    token xdigit { <[0..9 a..f A..F]> }
    token space { \s }
    token blank { \h }
    token cntrl { <:Cc> }
    token punct { <:P> }
    token graph { <[\w] + :P> }
    token __print { <-:Cc> }
    # It is a rule too. A rule is called on an empty match, which has nothing to print.
    method print() { self.from == self.pos ?? self.__print !! print self.Str }
    method CURSOR() { self }
}

role NQPMatchRole { }

class Grammar is Match {
    lacking <parsefile>;

    method parse(\text, *%options) {
        my $found := __start-parsing(self, text, |%options);
        $found := __next-match($found) while $found && $found.pos != text.chars;
        fail X::Syntax::Confused.new(reason => 'Cannot parse', engine-message => 'Cannot parse') if !$found && __revision() > 2;
        __remember-match($found || Nil)
    }
    method subparse(\text, *%options) { __remember-match(__start-parsing(self, text, |%options)) }
}

role __Matching {
    multi method ACCEPTS(Regex:D: Mu \topic) {
        return __thread(topic, -> Mu \one { self.ACCEPTS(one) }) if __junction-kind(topic);
        return False unless topic.DEFINITE;
        for topic ~~ Map ?? topic.keys !! topic ~~ List | Seq | Range ?? topic.list !! (topic,) -> \text {
            return __remember-match($_) with __first-match(text, self, 0);
        }
        __remember-match(Nil)
    }
    multi method Bool(Regex:D:) { my \topic = self.(Match); topic.defined && self.ACCEPTS(topic).Bool }
    multi method gist(Regex:D:) { __regex-source(self) }
    multi method raku(Regex:D:) { __regex-source(self) }
}

sub __start-parsing(\grammar, \text, :$rule = 'TOP', :$args = (), Mu :$actions, :p(:$pos), :c(:$continue), *%) {
    __new-cursor(text, grammar, $pos // $continue // 0, $actions, $continue.defined)."$rule"(|$args.Capture)
}

sub __match-gist($match, $margin) {
    "｢$match｣" ~ $match.caps.map({ "\n$margin" ~ .key ~ ' => ' ~ __match-gist(.value, "$margin ") }).join
}

sub __make(Mu \found, Mu \made) {
    X::Make::MatchRequired.new(got => found,
        engine-message => "The make function expects \$/ to contain a Match, but it contains {found.^name}").throw unless found ~~ Match:D;
    found.make(made)
}

sub make(Mu \made) { __not-supported("'make' as a value") }

# A variable or the result of code, inside a regex. With a `context`, a string is a regex's source.
sub __interpolate(\cursor, Mu \value, $case, $marks, Mu \context) {
    return __cursor-to(cursor, Nil) unless value.defined;
    return value.(cursor) if value ~~ Callable;
    if value ~~ Iterable {
        my \found = value.flat.map(-> Mu \one { __interpolate(cursor, one, $case, $marks, context) }).grep(*.Bool).List;
        return found ?? found.max(*.pos) !! __cursor-to(cursor, Nil);
    }
    return __match-text(cursor, ~value, $case, $marks) unless context.DEFINITE;
    __eval(context, 'anon regex { ' ~ (':i ' if $case) ~ (':m ' if $marks) ~ value ~ "\n}").(cursor)
}


sub __foreign-rule(\cursor, Mu \grammar, $name) {
    return grammar.^find_method($name)(cursor) if cursor ~~ grammar;
    __new-cursor(cursor.orig, grammar, cursor.pos, cursor.actions, False)."$name"()
}
