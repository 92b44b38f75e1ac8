# Cool, which treats each value as a number or a string.

class Cool {
    from '__Bounded', <byte int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64>;
    from '__Trigonometry', <
        sec cosec cotan sech cosech cotanh asec acosec acotan asinh acosh atanh asech acosech acotanh cis
        unpolar Complex roots
    >;
    from '__Text', <
        subst-mutate substr-rw* trans* indices* samecase* samemark* samespace* wordcase* indent* NFC* NFD* NFKC*
        NFKD* encode* uniname* uninames* uniparse* uniprop* uniprops* unimatch* unival* univals* IO* Failure
        Order
    >;
    from 'numbers::FUNCTIONS', <
        abs floor ceiling truncate round* is-prime sqrt* sin cos tan asin acos atan sinh cosh tanh log2 log10
        log* atan2 exp*
    >;
    from 'strings::FUNCTIONS', <
        chars* uc* lc* fc* tc* tclc* flip* chomp* trim* trim-leading* trim-trailing* ord* ords* chr* words*
        lines*
    >;
    from 'substrings::FUNCTIONS', <substr* index* rindex*>;
    from 'substrings::METHODS', <contains* starts-with* ends-with* substr-eq*>;
    from 'formatting::FUNCTIONS', <sprintf>;
    lacking <AST EVAL parse-names path>;

    multi method Int(Cool:D:) { __numeric-then(self, 'Int') }
    multi method Int(Nil:U:) { self.Numeric }
    method Num(Cool:D:) { __numeric-then(self, 'Num') }
    multi method Real(Cool:D:) { __numeric-then(self, 'Real') }
    method Rat(Cool:D:) { __numeric-then(self, 'Rat') }
    method FatRat(Cool:D:) { __numeric-then(self, 'FatRat') }
    multi method UInt(Cool:D:) {
        my $whole = self.Int;
        $whole !~~ Failure && $whole < 0 ?? __out-of-range('Coercion to UInt', $whole, '0..^Inf') !! $whole
    }
    method sign() { sign(self) }
    method rand() { self * rand }
    method conj() { self.Numeric.conj }
    multi method codes() { self.ords.elems }
    multi method chrs() { chrs(self.list) }
    multi method chop($count = 1) { self.substr(0, 0 max self.chars - $count.Int) }
    multi method fmt($format = '%s') { sprintf($format, self) }
    method printf(*@values) { print sprintf(self, @values) }
    method Version() { Version.new(self) }
    multi method subst($matcher, $replacement = '', *%adverbs) {
        my \is-plain = $matcher ~~ Str && $replacement ~~ Str && $matcher && $replacement.DEFINITE;
        return __split(self, $matcher, 2).join($replacement) if is-plain && !%adverbs;
        return __split(self, $matcher, %adverbs<g> ?? * !! 2).join($replacement) if is-plain && %adverbs == (%adverbs<g>:exists);
        __substitution(self.Str, $matcher, $replacement, %adverbs)[0]
    }
    multi method comb(Cool:D: :$match) { __chunks(self, 1, *) }
    multi method comb(Cool:D: Int:D $size, $limit = *) { __chunks(self, $size, $limit) }
    multi method comb(Cool:D: $matcher, $limit = *, *%adverbs) { __comb(self.Str, $matcher, $limit, |%adverbs) }
    method split($delimiter, $limit = *, *%adverbs) {
        return __split(self, $delimiter, Inf) if $limit ~~ Whatever && $delimiter ~~ Str && $delimiter && !%adverbs;
        my $most = $limit ~~ Whatever ?? Inf !! $limit;
        return ().Seq if $most < 1 || !self.chars && $delimiter ~~ Str && !$delimiter;
        return (self.Str,) if $most == 1 && !%adverbs;
        $delimiter ~~ Str && !%adverbs ?? __split(self, $delimiter, $most) !! __split-at(self.Str, $delimiter, $most, |%adverbs)
    }
}
