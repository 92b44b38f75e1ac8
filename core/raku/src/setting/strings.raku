# Strings: what builtins/strings.rs and its neighbours leave to be written in terms of them.

role Stringy { }

augment class Str {
    method new(:$value = '', *%attributes) {
        self.WHAT =:= Str ?? ~$value !! __box(self, ~$value).BUILDALL((), %(:$value, |%attributes))
    }
    multi method WHICH(Str:D:) { ValueObjAt.new(self.^name ~ '|' ~ self) }
    method parse-base(Str:D: Int:D $radix) {
        my $digits = self.subst(/^ <[+\-−]>/, '');
        my $number = __parse-number(":$radix\<$digits>");
        return Failure.new(X::Str::Numeric.new(source => self, pos => 0, reason => "malformed base-$radix number")) without $number;
        self.contains(/^ <[\-−]>/) ?? -$number !! $number
    }
}

augment class Cool {
    method codes() { self.ords.elems }
    method chrs() { chrs(self.list) }
    method chop($count = 1) { self.substr(0, 0 max self.chars - $count) }
    method fmt($format = '%s') { sprintf($format, self) }
    method printf(*@values) { print sprintf(self, @values) }
    method Version() { Version.new(self) }
    method indices($needle, $start = 0, :$overlap, :i(:$ignorecase)) {
        my $step = $overlap ?? 1 !! 1 max $needle.chars;
        my $from = $start;
        my @found;
        while (my $at = self.index($needle, $from, :$ignorecase)).defined {
            @found.push($at);
            $from = $at + $step;
        }
        @found.List
    }
    method samecase($pattern) {
        my @models = $pattern.comb || return self.Str;
        self.comb.kv.map(-> $index, $letter {
            my $model = @models[$index] // @models.tail;
            $model ne $model.lc ?? $letter.uc !! $model ne $model.uc ?? $letter.lc !! $letter
        }).join
    }
    method wordcase(:&filter = &tclc, Mu :$where = True) {
        self.subst(/ [<:L> \w*]+ % <['\-]> /, { my $word = .Str; $word ~~ $where ?? filter($word) !! $word }, :g)
    }
    method indent($steps) {
        my @lines = self.lines(:!chomp);
        my @margins = @lines.map({ .chars - .subst(/^ \h+/, '').chars });
        __not-supported('changing an indent that has tabs') if self.contains(/^^ ' '* \t/);
        my $common = @lines.keys.grep({ @lines[$_].trim }).map({ @margins[$_] }).min;
        my $change = $steps ~~ Whatever ?? -$common !! $steps.Int;
        @lines.kv.map(-> $index, $line {
            !$line.chomp ?? $line !! $change >= 0 ?? ' ' x $change ~ $line !! $line.substr(-$change min @margins[$index])
        }).join
    }
    method substr-rw(\text: $start = 0, $count = Inf) is rw { substr-rw(text, $start, $count) }
    multi method comb(Cool:D:) { __chunks(self, 1, *) }
    multi method comb(Cool:D: Int:D $size, $limit = *) { __chunks(self, $size, $limit) }
    multi method comb(Cool:D: $matcher, $limit = *, :$match) {
        return __chunks(self, 1, $limit) if $matcher ~~ Str && !$matcher;
        my $found := __matches(self, $matcher, 0, $limit);
        $match ?? $found.Seq !! $found.map(*.Str)
    }
    method split($delimiter, $limit = Inf, :$skip-empty, :$v) {
        my $most = $limit ~~ Whatever ?? Inf !! $limit;
        return ().Seq if $most < 1 || !self.chars && $delimiter ~~ Str && !$delimiter;
        my $found := __matches(self, $delimiter, 0, $most - 1);
        my $parts := __between(self, $found);
        if $v {
            $parts := $parts.kv.map(-> $index, $part {
                my $before = $found[0 max $index - 1];
                $index ?? slip($delimiter ~~ Regex ?? $before !! $before.Str, $part) !! $part
            });
        }
        $skip-empty ?? $parts.grep({ $_ !~~ Str || .chars }) !! $parts
    }
    method trans(*@changes, :d(:$delete)) {
        my (%replacements, @regexes);
        for @changes -> Pair:D $change {
            my @from = __trans-items($change.key);
            my @to = $change.key ~~ Regex ?? ($change.value,) !! __trans-items($change.value);
            my $cycles = $change.key ~~ Str && $change.value ~~ Str;
            for @from.kv -> $index, $item {
                my $to = @to[$index] // ($delete || !@to ?? '' !! $cycles ?? @to[$index % @to] !! @to.tail);
                $item ~~ Regex ?? @regexes.push($item => $to) !! (%replacements{$item} //= $to);
            }
        }
        my @matchers = |%replacements.keys, |@regexes.map(*.key);
        __replace(self, __matches(self, @matchers, 0, *), -> $found {
            my $to = %replacements{$found.Str}
                // @regexes.first({ __matches($found.orig, .key, $found.from, 1, :anchored) }).value;
            $to ~~ Callable ?? $to() !! $to
        })
    }
}

# In a string, `a..e` stands for the letters between.
sub __trans-items($side) {
    return $side.list.flat.map({ $_ ~~ Callable ?? $_ !! .Str }) unless $side ~~ Str;
    $side.comb(/ . '..' . || . /).map({ .chars == 1 ?? $_ !! slip((.ord .. .substr(3).ord).map(*.chr)) })
}

sub substr-rw(\text, $start = 0, $count = Inf) is rw {
    my $from = text.chars - text.substr($start).chars;
    my $length = text.substr($from, $count).chars;
    Proxy.new(
        FETCH => -> $ { text.substr($from, $length) },
        STORE => -> $, $new {
            text = text.substr(0, $from) ~ $new ~ text.substr($from + $length);
            $length = $new.chars;
        },
    )
}

sub chrs(*@codes) { @codes.map(*.chr).join }
sub chop($text, $count = 1) { $text.chop($count) }
sub comb($matcher, $text, |rest) { $text.comb($matcher, |rest) }
sub split($delimiter, $text, |rest) { $text.split($delimiter, |rest) }
sub indices($text, |rest) { $text.indices(|rest) }
sub samecase($text, $pattern) { $text.samecase($pattern) }
sub wordcase($text) { $text.wordcase }
sub parse-base($text, $radix) { $text.parse-base($radix) }
sub printf($format, *@values) { print sprintf($format, @values) }

class X::Str::Numeric is Exception {
    has $.source;
    has $.pos;
    has $.reason;
    method message() {
        "Cannot convert string to number: $!reason in '{$!source.substr(0, $!pos)}⏏{$!source.substr($!pos)}' (indicated by ⏏)"
    }
}

class X::Str::Sprintf::Directives::Count is Exception {
    has $.args-used;
    has $.args-have;
    has $.format;
    method message() {
        my $wanted = $!args-used == 1 ?? '1 argument' !! "$!args-used arguments";
        my $given = $!args-have > 1 ?? "$!args-have arguments were" !! ($!args-have || 'no') ~ ' argument was';
        "Your printf-style directives specify $wanted, but $given\nsupplied to format '$!format'."
            ~ ($!args-used > $!args-have ?? "  Are you using an interpolated '\$'?" !! '')
    }
}

class X::Str::Sprintf::Directives::Unsupported is Exception {
    has $.directive;
    has $.sequence;
    method message() { "Directive $!directive is not valid in sprintf format '$!sequence'" }
}

class X::Str::Sprintf::Directives::BadType is Exception {
    has $.directive;
    has $.format;
    has Mu $!value;
    method type() { $!value.^name }
    method message() {
        'Directive %' ~ "$!directive not applicable for value of type {self.type} ({$!value.gist}) in format '$!format'"
    }
}
