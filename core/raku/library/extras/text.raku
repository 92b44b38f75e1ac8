# The rarer methods of strings.

role __Text {
    method subst-mutate(\text: |arguments) { __substitute(text, |arguments) }
    method substr-rw(\text: $start = 0, $count = Inf) is rw { substr-rw(text, $start, $count) }
    method trans(*@changes, *%flags) { __trans(self.Str, @changes, |%flags) }
    method indices($needle, $start = 0, :$overlap, :i(:$ignorecase), :m(:$ignoremark)) {
        my ($step, $from, @found) = $overlap ?? 1 !! 1 max $needle.chars, $start;
        while (my $at = self.index($needle, $from, :$ignorecase, :$ignoremark)).defined {
            @found.push($at);
            $from = $at + $step;
        }
        @found.List
    }
    method samecase($pattern) {
        __modelled(self, $pattern, -> $letter, $model { $model ne $model.lc ?? $letter.uc !! $model ne $model.uc ?? $letter.lc !! $letter })
    }
    method samemark($pattern) {
        __modelled(self, $pattern, -> $letter, $model { __from-codes(($letter.NFD[0], |$model.NFD.list.skip)) })
    }
    method samespace($pattern) { my @spaces = $pattern.comb(/\s+/); self.subst(/\s+/, { @spaces ?? @spaces.shift !! .Str }, :g) }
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
    method parse-base(Int:D $radix) {
        fail X::Syntax::Number::RadixOutOfRange.new(:$radix, engine-message => "Radix $radix out of range (allowed: 2..36)")
            unless 2 <= $radix <= 36;
        my $digits = self.subst(/^ <[+\-−]>/, '');
        my $number = __parse-number(":$radix\<$digits>")
            // fail X::Str::Numeric.new(source => self, pos => 0, reason => "malformed base-$radix number");
        self.contains(/^ <[\-−]>/) ?? -$number !! $number
    }
    method is-whitespace() { !self.trim }
    method leading-whitespace() { self.substr(0, self.chars - self.trim-leading.chars) }
    method trailing-whitespace() { self.substr(self.trim-trailing.chars) }
    method naive-word-wrapper(:$max = 72, :$indent = '') {
        my (@lines, $line);
        for self.words -> $word {
            if $line && "$indent$line $word".chars > $max { @lines.push($line); $line = '' }
            $line = $line ?? "$line $word" !! $word;
        }
        (|@lines, $line // Empty).map($indent ~ *).join("\n")
    }
    method NFC() { NFC.new(__normal-form(self.Str, 'NFC')) }
    method NFD() { NFD.new(__normal-form(self.Str, 'NFD')) }
    method NFKC() { NFKC.new(__normal-form(self.Str, 'NFKC')) }
    method NFKD() { NFKD.new(__normal-form(self.Str, 'NFKD')) }
    method encode($encoding = 'utf8', :$replacement) { __encode(self.Str, $encoding, $replacement) }
    method uniname() { uniname(self) }
    method uninames() { self.ords.map(&uniname) }
    method uniparse() { uniparse(self) }
    method uniprop($property = 'General_Category') { uniprop(self, $property) }
    method uniprops($property = 'General_Category') { self.ords.map({ uniprop($_, $property) }) }
    method unimatch($value) { unimatch(self, $value) }
    method unival() { unival(self) }
    method univals() { self.ords.map(&unival) }
    method IO() { self.DEFINITE ?? IO::Path.new(self.Str) !! IO::Path }
    method Date() { Date.new(self) }
    method DateTime() { DateTime.new(self) }
    method Failure() { Failure.new(self) }
    method Order() { self.Int <=> 0 }
}

class StrDistance is Cool {
    has Str $.before;
    has Str $.after;
    describes <Int $!distance>;

    multi method ACCEPTS(StrDistance:D: Mu \topic) { self }
    method Bool(StrDistance:D:) { $!before ne $!after }
    method Str(StrDistance:D:) { $!after }
    method Numeric(StrDistance:D:) { self.Int }
    multi method Int(StrDistance:D:) {
        my @row = 0 .. $!after.chars;
        for $!before.comb.kv -> $index, $old {
            my @next = $index + 1;
            for $!after.comb.kv -> $at, $new { @next.push(min(@row[$at + 1] + 1, @next[$at] + 1, @row[$at] + ($old ne $new))) }
            @row = @next;
        }
        @row.tail
    }
}

# Changes each letter after the one at its place in `$pattern`, or else after the last one.
sub __modelled($text, $pattern, &change) {
    my @models = $pattern.comb || return $text.Str;
    $text.comb.kv.map(-> $index, $letter { change($letter, @models[$index] // @models.tail) }).join
}

sub __code-point($character) { $character ~~ Int ?? $character !! $character.ord }

sub uniname($character) {
    my $code = __code-point($character) // return Nil;
    return $code < 0 ?? '<illegal>' !! '<unassigned>' unless 0 <= $code <= 0x10FFFF;
    __character-name($code) // sprintf('<%s-%04X>', %(Cc => 'control', Co => 'private-use', Cs => 'surrogate'){__category($code)}
        // ($code +& 0xFFFE == 0xFFFE || 0xFDD0 <= $code <= 0xFDEF ?? 'noncharacter' !! 'reserved'), $code)
}

sub uniparse($names) {
    $names.split(',').map({ chr(__character-named(.trim) // __not-supported("the character name '{.trim}'")) }).join
}

sub uniprop($character, $property = 'General_Category') {
    my $code = __code-point($character) // return Nil;
    return __category($code) if $property eq 'General_Category' | 'gc';
    return uniname($code) if $property eq 'Name' | 'na';
    ($property.chars > 2 ?? __has-property($code, $property) !! Nil) // __not-supported("the Unicode property $property")
}

sub unimatch($character, $value) {
    __has-property(__code-point($character) // (return Nil), $value) // __not-supported("the Unicode property $value")
}

sub unival($character) {
    my $code = __code-point($character) // return Nil;
    return NaN unless __category($code).starts-with('N');
    # Each script's digits come in a run of ten.
    return ($code - ($code, * - 1 ... { __category($_) ne 'Nd' }).tail - 1) % 10 if __category($code) eq 'Nd';
    return $code % 16 + 1 if 0x2160 <= $code <= 0x217F && $code % 16 < 12;
    return (50, 100, 500, 1000)[$code % 16 - 12] if 0x2160 <= $code <= 0x217F;
    __parse-number($code.chr.NFKD.Str.subst('⁄', '/').comb(/<[\d/]>/).join || 'x') // __not-supported("the value of the numeral {$code.chr}")
}

sub __numeral($digits) { $digits.chars == 1 ?? unival($digits) !! $digits.univals.join.Int }

sub __from-radix($radix, \given) {
    if given ~~ Positional {
        my ($whole, $fraction) = given.join(' ').split('.').map(*.words.List);
        return [+](|$whole.reverse.kv.map({ $^b * $radix ** $^a }), |($fraction // ()).kv.map({ $^b / $radix ** ($^a + 1) }));
    }
    X::Numeric::Confused.new(num => given, base => $radix,
        engine-message => "This call only converts base-$radix strings to numbers; value {given.raku} is of type {given.^name}, so cannot be converted!").throw
        unless given ~~ Str;
    given.contains(/^ [ ':' | 0 <[xo]> ]/) || $radix < 12 && given.contains(/^ 0 <[bd]>/) ?? given.Numeric !! given.parse-base($radix)
}

sub substr-rw(\text, $start = 0, $count = Inf) is rw {
    my $from = $start ~~ Range ?? $start.head !! text.chars - text.substr($start).chars;
    my $length = ($start ~~ Range ?? text.substr($start) !! text.substr($from, $count)).chars;
    Proxy.new(
        FETCH => -> $ { text.substr($from, $length) },
        STORE => -> $, $new {
            text = text.substr(0, $from) ~ $new ~ text.substr($from + $length);
            $length = $new.chars;
        },
    )
}

sub indices($text, |rest) { $text.indices(|rest) }
sub samecase($text, $pattern) { $text.samecase($pattern) }
sub samemark($text, $pattern) { $text.samemark($pattern) }
sub wordcase($text, |options) { $text.wordcase(|options) }
sub parse-base($text, $radix) { $text.parse-base($radix) }
sub uninames($text) { $text.uninames }
sub uniprops($text, |property) { $text.uniprops(|property) }
sub univals($text) { $text.univals }
sub printf($format, *@values) { print sprintf($format, @values) }

class X::Str::Sprintf::Directives::Count is Exception {
    has int $.args-used;
    has int $.args-have;
    has str $.format;

    method message() {
        my $wanted = $!args-used == 1 ?? '1 argument' !! "$!args-used arguments";
        my $given = $!args-have > 1 ?? "$!args-have arguments were" !! ($!args-have || 'no') ~ ' argument was';
        "Your printf-style directives specify $wanted, but $given\nsupplied to format '$!format'."
            ~ ($!args-used > $!args-have ?? "  Are you using an interpolated '\$'?" !! '')
    }
}

class X::Str::Sprintf::Directives::Unsupported is Exception {
    has str $.directive;
    has str $.sequence;
    method message() { "Directive $!directive is not valid in sprintf format '$!sequence'" }
}

class X::Str::Sprintf::Directives::BadType is Exception {
    has str $.type;
    has str $.directive;
    has str $.expected;
    has str $.format;
    has Mu $!value;
    lacking <value>;

    method type() { $!value.^name }
    method message() {
        'Directive %' ~ "$!directive not applicable for value of type {self.type} ({$!value.gist}) in format '$!format'"
    }
}
