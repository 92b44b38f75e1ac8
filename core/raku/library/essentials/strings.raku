# Strings: what builtins/strings.rs and its neighbours leave to be written in terms of them.

class Str is Cool does Stringy {
    describes <str $!value>;
    from '__Text', <
        samemark* samespace* parse-base* is-whitespace leading-whitespace trailing-whitespace naive-word-wrapper
        NFC* NFD* NFKC* NFKD* encode* uniname* uninames* uniparse* uniprop* uniprops* unimatch* unival* univals*
        IO* Date DateTime
    >;
    from 'strings::METHODS', <Str* Stringy* gist* raku* Bool* Numeric* succ pred ACCEPTS*>;
    from 'strings::FUNCTIONS', <
        chars* uc* lc* fc* tc* tclc* flip* chomp* trim* trim-leading* trim-trailing* ord* ords* chr words*
        lines*
    >;
    from 'substrings::FUNCTIONS', <substr* index* rindex*>;
    from 'substrings::METHODS', <contains* starts-with* ends-with* substr-eq*>;
    from 'Mu', <Capture DUMP* WHY*>;
    from 'Cool', <
        Int Num Version chop* codes* comb* indent* indices* samecase* split* subst* subst-mutate* substr-rw*
        trans* wordcase*
    >;
    from 'Any', <match*>;
    lacking <BUILD WORDS_AUTODEREF no-zero-arg>;
    unlisted <new chr>;

    method new(:$value = '', *%attributes) {
        self.WHAT =:= Str ?? ~$value !! __box(self, ~$value).BUILDALL((), %(:$value, |%attributes))
    }
    multi method WHICH(Str:D:) { ValueObjAt.new(self.^name ~ '|' ~ self) }
    multi method COERCE(Mu \value) { self.new(value => value.Str) }
}

role Stringy { }

class X::Str::Numeric is Exception {
    has $.source;
    has $.pos;
    has $.reason;
    lacking <source-indicator>;

    method message() {
        "Cannot convert string to number: $!reason in '{$!source.substr(0, $!pos)}{'<HERE>'}{$!source.substr($!pos)}' (indicated by <HERE>)"
    }
}




sub chrs(*@codes) { @codes.map(*.chr).join }
sub chop($text, $count = 1) { $text.chop($count) }
sub comb($matcher, $text, |rest) { $text.comb($matcher, |rest) }
sub split($delimiter, $text, |rest) { $text.split($delimiter, |rest) }
