# Ranges, and the sequence operator.

class Range is Cool does Iterable does Positional {
    describes <Mu $!min Mu $!max int $!excludes-min int $!excludes-max int $!infinite int $!is-int>;
    from '__Choosing', <pick* roll*>;
    from 'composites::RANGE_METHODS', <new* min* max* excludes-min excludes-max>;
    from 'Any', <ASSIGN-POS append first flat iterator prepend push reverse unshift>;
    from 'substrings::METHODS', <contains*>;
    from 'substrings::FUNCTIONS', <index*>;
    from 'lists::ANY_METHODS', <is-lazy* list*>;
    from 'Cool', <rand>;
    lacking <Inf-Inf ended-by generic-string-sequence* pop shift>;

    multi method Bool(Range:D:) { __revision() < 3 || ?self.head(1) }
    method is-int(Range:D:) { self.min ~~ Int && self.max ~~ Int }
    method infinite(Range:D:) { self.is-lazy || self.min === -Inf }
    method bounds(Range:D:) { self.min, self.max }
    multi method int-bounds(Range:D:) {
        fail 'Cannot determine integer bounds' if self.infinite || self.min !~~ Real || self.min != self.min.floor;
        self.min.Int + self.excludes-min, self.max.floor - (self.excludes-max && self.max == self.max.floor)
    }
    multi method int-bounds(Range:D: $from is rw, $to is rw) { so (self.int-bounds andthen ($from, $to) = $_) }
    multi method minmax(Range:D:) {
        fail 'Cannot return minmax on Range with excluded ends' if !self.is-int && (self.excludes-min || self.excludes-max);
        self.is-int ?? self.int-bounds !! self.bounds
    }
    multi method elems(Range:D:) {
        fail X::Cannot::Lazy.new(action => '.elems') if self.infinite;
        self.is-int ?? 0 max self.max - self.min + 1 - self.excludes-min - self.excludes-max !! self.list.elems
    }
    multi method Numeric(Range:D:) { self.infinite ?? Inf !! self.elems }
    multi method sum(Range:D:) { self.is-int ?? self.elems * self.int-bounds.sum div 2 !! self.is-lazy ?? Inf !! self.list.sum }
    multi method raku(Range:D:) {
        return '^' ~ self.max if self.is-int && self.min == 0 && !self.excludes-min && self.excludes-max;
        self.min.raku ~ __range-operator(self) ~ self.max.raku
    }
    multi method Str(Range:D:) {
        return self.join(' ') unless self.infinite;
        (self.min === -Inf ?? '*' !! self.min) ~ __range-operator(self) ~ (self.is-lazy ?? '*' !! self.max)
    }
    multi method WHICH(Range:D:) { ValueObjAt.new(self.^name ~ '|' ~ self.min.raku ~ __range-operator(self) ~ self.max.raku) }
    method fmt(Range:D: |arguments) { self.list.fmt(|arguments) }
    method Capture(Range:D:) { \(min => self.min, max => self.max, excludes-min => self.excludes-min, excludes-max => self.excludes-max) }
    multi method AT-POS(Range:D: \index) {
        return self.list.AT-POS(index) unless self.min ~~ Int && index >= 0;
        self.EXISTS-POS(index) ?? self.min + self.excludes-min + index !! Nil
    }
    multi method EXISTS-POS(Range:D: \index) { 0 <= index < self.Numeric }
    method in-range(Range:D: \got, $what = 'Value') {
        self.ACCEPTS(got) || X::OutOfRange.new(:$what, got => got.raku, range => self.gist).throw
    }
    multi method ACCEPTS(Range:D: \topic) {
        if topic ~~ Range:D {
            return __compare(topic.min, self.min) >= (self.excludes-min && !topic.excludes-min)
                && __compare(self.max, topic.max) >= (self.excludes-max && !topic.excludes-max);
        }
        my \numeric = self.min ~~ Real && self.max ~~ Real;
        my \value = numeric && topic !~~ Real ?? (try topic.Real) !! topic;
        value.defined && value !=== NaN
            && __compare(value, self.min) >= self.excludes-min && __compare(self.max, value) >= self.excludes-max
    }
}

sub __range-list(\range) {
    my \max = range.max;
    return __text-range(range) if range.min ~~ Str && max ~~ Str;
    __lazy-if range.is-lazy, __gather {
        my $value = range.min ~~ Int ?? range.min + 0 !! range.min;
        $value = $value.succ if range.excludes-min;
        my \beyond = range.excludes-max ?? 0 !! 1;
        while __compare($value, max) < beyond { __emit $value<>; $value = $value.succ }
    }
}

sub __text-range(\range) {
    my \all = range.min after range.max ?? () !! __text-sequence(range.min, range.max);
    __each(all.grep({ !(range.excludes-min && $_ eq range.min || range.excludes-max && $_ eq range.max) }))
}

# Between strings of one length, each place runs through its own characters.
sub __text-sequence(\from, \to) {
    if from.chars == to.chars {
        my \places = from.ords.kv.map(-> \index, \code { (code ... to.ords[index]).map(*.chr).List });
        return from.chars == 1 ?? places[0] !! __cross-with(&infix:<~>, |places);
    }
    __gather {
        my $text = from;
        until $text.chars > to.chars || $text.chars == to.chars && $text gt to { __emit $text<>; $text = $text.succ }
    }
}

sub __map-range(&op, \range, \number) {
    Range.new(op(range.min, number), op(range.max, number), :excludes-min(range.excludes-min), :excludes-max(range.excludes-max))
}

sub __range-operator(\range) { (range.excludes-min ?? '^..' !! '..') ~ (range.excludes-max ?? '^' !! '') }

sub infix:<...>(\first, **@rest is raw) {
    my $sequence := __sequence(first, @rest[0], False);
    for 1 ..^ @rest.elems -> \index {
        my \turn = @rest[index - 1].list;
        $sequence := (|$sequence.head(* - turn.elems), |__sequence(turn, @rest[index], False)).Seq;
    }
    $sequence
}

sub infix:<...^>(\left, \right) { __sequence(left, right, True) }
sub infix:<^...>(\left, \right) { __sequence(left, right, False).skip }
sub infix:<^...^>(\left, \right) { __sequence(left, right, True).skip }

sub __sequence(\left, \right, $excludes-end) {
    my \ends = __flattens(right) ?? right.cache !! (right,);
    X::Cannot::Empty.new(action => 'get sequence endpoint', what => 'list (use * or :!elems instead?)').throw unless ends;
    my \end = ends[0]<>;
    my \endless = end ~~ Whatever || end === Inf || end === -Inf;
    return __gather { for left -> \value { last if $excludes-end && value ~~ end; __emit value; last if value ~~ end } } if left.is-lazy;
    my @made = left;
    my \generator = @made[*-1] ~~ Code ?? @made.pop !! Nil;
    if !generator && @made.elems == 1 && @made[0] ~~ Str && end ~~ Str && end.chars == @made[0].chars {
        return (|__text-sequence(@made[0], end).head(* - $excludes-end), |ends.skip).Seq;
    }
    my (\step, \direction) := generator ?? (generator, 0) !! __deduce-step(@made, end);
    my \bounded = direction && !endless && end ~~ Real;
    my \wanted = step.count;
    __lazy-if endless, __gather {
        loop (my $index = 0; ; ++$index) {
            @made.push(step.(|(wanted == Inf ?? @made !! @made[(0 max $index - wanted) ..^ $index]))) if $index == @made.elems;
            my \value = @made[$index]<>;
            last if bounded && (direction.abs == 2 ?? 2 * __compare(value.abs, end.abs) !! __compare(value, end)) == direction;
            my \reached = !endless && (end ~~ Code && __takes(end) > 1
                ?? $index + 1 >= end.count && end.(|@made[$index + 1 - end.count .. $index]) !! value ~~ end);
            __emit value unless reached && $excludes-end;
            last if reached;
        }
        for ends.skip -> \item { __emit item }
    }
}

# The code that gives the next value, and the way that values go: 1 or -1, and twice that for the size of ones that alternate in sign.
sub __deduce-step(@seeds, \end) {
    my \last = @seeds[*-1];
    return { $^same }, 0 if @seeds.elems > 1 && last ~~ Str && last eqv @seeds[*-2];
    if @seeds.elems == 1 || last !~~ Numeric {
        my \falls = @seeds.elems > 1 ?? last before @seeds[*-2] !! end !~~ Code && end !~~ Whatever && end before last;
        return falls ?? (*.pred, -1) !! (*.succ, 1);
    }
    my \gap = last - @seeds[*-2];
    return (-> \value { value + gap }), gap.sign if @seeds.elems == 2 || gap == @seeds[*-2] - @seeds[*-3];
    unless @seeds[*-3] && @seeds[*-2] && last / @seeds[*-2] == @seeds[*-2] / @seeds[*-3] {
        X::Sequence::Deduction.new(from => @seeds.tail(3).join(',')).throw;
    }
    my \ratio = (last / @seeds[*-2]).narrow;
    @seeds.splice(*-2) if ratio !~~ Int;
    (-> \value { value * ratio }), ratio < 0 ?? (ratio < -1 ?? 2 !! -2) !! gap.sign
}
