# Dates and times. The local time zone is always UTC.

role Dateish {
    has int $.year;
    has int $.month;
    has int $.day;
    describes <int $!daycount>;
    has &.formatter;
    from 'object::METHODS', <new*>;

    method daycount() { __daycount($!year, $!month, $!day) }
    method day-of-month() { $!day }
    method day-of-week() { (self.daycount + 2) % 7 + 1 }
    method day-of-year() { self.daycount - __daycount($!year, 1, 1) + 1 }
    method days-in-month() { __days-in-month($!year, $!month) }
    method days-in-year() { 365 + self.is-leap-year }
    method is-leap-year() { __days-in-month($!year, 2) == 29 }
    method weekday-of-month() { ($!day - 1) div 7 + 1 }
    method week() {
        my \thursday = Date.new-from-daycount(self.daycount + 4 - self.day-of-week);
        thursday.year, (thursday.day-of-year - 1) div 7 + 1
    }
    method week-year() { self.week[0] }
    method week-number() { self.week[1] }
    method yyyy-mm($by = '-') { sprintf(0 <= $!year <= 9999 ?? '%04d%s%02d' !! '%+05d%s%02d', $!year, $by, $!month) }
    method mm-dd($by = '-') { sprintf('%02d%s%02d', $!month, $by, $!day) }
    method yyyy-mm-dd($by = '-') { self.yyyy-mm($by) ~ $by ~ $!day.fmt('%02d') }
    method mm-dd-yyyy($by = '-') { self.mm-dd($by) ~ $by ~ $!year.fmt('%04d') }
    method dd-mm-yyyy($by = '-') { sprintf('%02d%s%02d%s%04d', $!day, $by, $!month, $by, $!year) }
    multi method Str(Dateish:D:) { &!formatter ?? &!formatter(self) !! __iso-text(self) }
    multi method gist(Dateish:D:) { self.Str }
    method IO() { self.Str.IO }
    method later(*@steps, *%steps) { __moved(self, 1, (|@steps, |%steps.sort({ -__unit(.key) }))) }
    method earlier(*@steps, *%steps) { __moved(self, -1, (|@steps, |%steps.sort({ -__unit(.key) }))) }
}

class Date does Dateish {
    lacking <MOVE-DAYS>;
    unlisted <__operate>;

    multi method new(Int() $year, Int() $month, $day, *%rest) { self.new(:$year, :$month, :$day, |%rest) }
    multi method new(Int() :$year!, Int() :$month = 1, :$day = 1, *%rest) {
        self.bless(:$year, :$month, day => __checked-day($year, $month, $day), |%rest)
    }
    multi method new(Str:D $text, *%rest) {
        $text ~~ / ^ (<[+\-]>? \d ** 4..*) '-' (\d\d) '-' (\d\d) $ / or __invalid-format($text, 'Date', 'yyyy-mm-dd');
        self.new(+$0, +$1, +$2, |%rest)
    }
    multi method new(Dateish:D $date, *%rest) { self.new($date.year, $date.month, $date.day, |%rest) }
    multi method new(Instant:D $instant, *%rest) { self.new(DateTime.new($instant), |%rest) }
    multi method new-from-daycount($count, *%rest) { self.new(|__civil-date($count.Int), |%rest) }
    method today(*%rest) { self.new(now, |%rest) }
    method clone(*%changes) { self.new(|%(:$!year, :$!month, :$!day, :&!formatter, |%changes)) }
    method Date() { self }
    multi method DateTime() { self.DEFINITE ?? DateTime.new(date => self) !! DateTime }
    multi method Int(Date:D:) { self.daycount }
    multi method Numeric(Date:D:) { self.daycount }
    multi method Real(Date:D:) { self.daycount }
    multi method raku(Date:D:) { "{self.^name}.new($!year,$!month,$!day)" }
    multi method WHICH(Date:D:) { ValueObjAt.new(self.^name ~ '|' ~ self.daycount) }
    multi method ACCEPTS(Date:D: Mu \topic) { topic ~~ Dateish:D && topic.daycount == self.daycount }
    method succ(Date:D:) { self + 1 }
    method pred(Date:D:) { self - 1 }
    method first-date-in-month(Date:D:) { self.clone(:day(1)) }
    method last-date-in-month(Date:D:) { self.clone(:day(*)) }
    method truncated-to(Date:D: $unit) {
        given __unit($unit) {
            when 4 { self - self.day-of-week + 1 }
            when 5 { self.clone(:day(1)) }
            when 6 { self.clone(:day(1), :month(1)) }
            default { self }
        }
    }
    method move-by-unit(Date:D: $unit, \amount) {
        my \rank = __unit($unit);
        die "Cannot use '$unit' as a unit on a Date" if rank < 3;
        return self + amount * (rank == 4 ?? 7 !! 1) if rank < 5;
        my \months = $!year * 12 + $!month - 1 + amount * (rank == 6 ?? 12 !! 1);
        my ($year, $month) = months div 12, months % 12 + 1;
        self.clone(:$year, :$month, day => $!day min __days-in-month($year, $month))
    }
    method __operate($symbol, \left, \right) {
        return $symbol eq 'cmp' ?? (left.daycount <=> right.daycount).Int !! Nil if left ~~ Date && right ~~ Date;
        return Nil unless $symbol eq '+' || $symbol eq '-' && left ~~ Date;
        self.new-from-daycount($symbol eq '+' ?? +left + +right !! +left - right, :&!formatter)
    }
}

class DateTime does Dateish {
    has int $.hour;
    has int $.minute;
    has Mu $.second;
    has int $.timezone;
    unlisted <__operate>;

    multi method new($year, $month, $day, $hour, $minute, $second, *%rest) {
        self.new(:$year, :$month, :$day, :$hour, :$minute, :$second, |%rest)
    }
    multi method new(Date:D :$date!, *%rest) { self.new(year => $date.year, month => $date.month, day => $date.day, |%rest) }
    multi method new(Int() :$year!, Int() :$month = 1, :$day = 1, Int() :$hour = 0, Int() :$minute = 0, :$second = 0, Int() :$timezone = 0, *%rest) {
        __checked-part('Hour', $hour, 0 .. 23);
        __checked-part('Minute', $minute, 0 .. 59);
        __checked-part('Second', $second, ^61);
        self.bless(:$year, :$month, day => __checked-day($year, $month, $day), :$hour, :$minute, second => +$second, :$timezone, |%rest)
    }
    multi method new(Instant:D $instant, *%rest) {
        my ($posix, $is-leap) = $instant.to-posix;
        my \moment = self.new($posix - $is-leap, |%rest);
        $is-leap ?? moment.clone(second => moment.second + 1) !! moment
    }
    multi method new(Real:D $posix, Int() :$timezone = 0, *%rest) {
        my (\days, \seconds) = ($posix + $timezone).floor div 86400, ($posix + $timezone) % 86400;
        self.new(|__civil-date(days + 40587), seconds.floor div 3600, seconds.floor div 60 % 60, seconds % 60, :$timezone, |%rest)
    }
    multi method new(Str:D $text, *%rest) {
        $text ~~ / ^ (<[+\-]>? \d ** 4..*) '-' (\d\d) '-' (\d\d)
            [ <[Tt]> (\d\d) ':' (\d\d) ':' (\d\d [ <[.,]> \d+ ]?) [ <[Zz]> | (<[+\-]>) (\d\d) [ ':'? (\d\d) ]? ]? ]? $ /
            or __invalid-format($text, 'DateTime', 'an ISO 8601 timestamp (yyyy-mm-ddThh:mm:ssZ or yyyy-mm-ddThh:mm:ss+01:00)');
        my @parts = $/.list;
        %rest<timezone> = (@parts[6] ~ 60) * (@parts[7] * 60 + (@parts[8] // 0)) if @parts[6];
        self.new(|@parts[^6].map({ +($_ // 0).subst(',', '.') }), |%rest)
    }
    method now(*%rest) { self.new(now.to-posix[0], |%rest) }
    method clone(*%changes) {
        self.new(|%(:$!year, :$!month, :$!day, :$!hour, :$!minute, :$!second, :$!timezone, :&!formatter, |%changes))
    }
    multi method Date() { self.DEFINITE ?? Date.new(self) !! Date }
    method DateTime() { self }
    method Instant(DateTime:D:) { Instant.from-posix(self.posix + $!second % 1, $!second >= 60) }
    multi method Numeric(DateTime:D:) { self.Instant }
    multi method Real(DateTime:D:) { self.Instant }
    multi method posix(DateTime:D: $ignores-zone?, :$real) {
        (self.daycount - 40587) * 86400 + $!hour * 3600 + $!minute * 60 + ($real ?? $!second !! self.whole-second)
            - ($ignores-zone ?? 0 !! $!timezone)
    }
    multi method raku(DateTime:D:) {
        "{self.^name}.new($!year,$!month,$!day,$!hour,$!minute,$!second" ~ (",:timezone($!timezone)" if $!timezone) ~ ')'
    }
    multi method WHICH(DateTime:D:) { ValueObjAt.new(self.^name ~ '|' ~ __iso-text(self)) }
    multi method ACCEPTS(DateTime:D: Mu \topic) { topic ~~ DateTime:D && topic == self }
    method whole-second() { $!second.Int }
    method hh-mm-ss() { sprintf('%02d:%02d:%02d', $!hour, $!minute, $!second) }
    method offset() { $!timezone }
    method offset-in-minutes() { $!timezone / 60 }
    method offset-in-hours() { $!timezone / 3600 }
    method day-fraction() { ($!hour * 3600 + $!minute * 60 + $!second) / (86400 + ((self.daycount - 40586) * 86400 ∈ __LEAPS)) }
    method modified-julian-date() { self.utc.daycount + self.utc.day-fraction }
    method julian-date() { self.modified-julian-date + 2_400_000.5 }
    method in-timezone(Int() $timezone) {
        self.new(self.posix - self.whole-second, :$timezone, :&!formatter).clone(:$!second)
    }
    method utc() { self.in-timezone(0) }
    method local() { self.in-timezone($*TZ) }
    method truncated-to(DateTime:D: $unit) {
        my \rank = __unit($unit);
        self.new(date => self.Date.truncated-to($unit), hour => rank > 2 ?? 0 !! $!hour, minute => rank > 1 ?? 0 !! $!minute,
            second => rank ?? 0 !! self.whole-second, :$!timezone, :&!formatter)
    }
    method move-by-unit(DateTime:D: $unit, \amount) {
        my \rank = __unit($unit);
        return self.new(self.Instant + amount, :$!timezone, :&!formatter) unless rank;
        return self.new(self.posix(:real) + amount * 60 ** rank, :$!timezone, :&!formatter) if rank < 3;
        my \date = self.Date.move-by-unit($unit, amount);
        self.clone(year => date.year, month => date.month, day => date.day, second => $!second >= 60 ?? 59 !! $!second)
    }
    method __operate($symbol, \left, \right) {
        return (+left <=> +right).Int if $symbol eq 'cmp' && right ~~ DateTime;
        return Nil unless $symbol eq '+' | '-';
        my \result = $symbol eq '+' ?? +left + +right !! +left - +right;
        left ~~ Duration || right ~~ Duration ?? self.new(result, :$!timezone) !! result
    }
}

# Its attribute counts nanoseconds.
class Duration is Cool does Real {
    has Int $!tai is built = 0;
    unlisted <__operate>;

    multi method new(Real() $seconds = 0) { self.from-posix-nanos(($seconds * 1_000_000_000).Int) }
    method from-posix-nanos(Int:D $nanos) { self.bless(tai => $nanos) }
    method to-nanos() { $!tai }
    method tai() { $!tai / 1_000_000_000 }
    method Bridge(Duration:D:) { self.tai.Num }
    method Num(Duration:D:) { self.tai.Num }
    method Rat(Duration:D: |) { self.tai }
    method narrow(Duration:D:) { self.tai.narrow }
    multi method Str(Duration:D:) { self.tai.Str }
    multi method raku(Duration:D:) { "Duration.new({self.tai.raku})" }
    method __operate($symbol, \left, \right) { __time-arithmetic($symbol, left, right) }
}

class Instant is Cool does Real {
    has Int $!tai is built = 0;
    unlisted <__operate>;

    method new(|) { X::Cannot::New.new(class => self, engine-message => "Cannot make a {self.^name} object using .new").throw }
    multi method from-posix($posix, $is-leap = False) {
        self.from-posix-nanos((($posix + 10 + __LEAPS.grep({ $is-leap ?? $_ < $posix.floor !! $_ <= $posix })) * 1_000_000_000).Int)
    }
    method from-posix-nanos(Int:D $nanos) { self.bless(tai => $nanos) }
    method to-posix(Instant:D:) {
        my \passed = __LEAPS.keys.grep({ __LEAPS[$_] + 11 + $_ <= self.tai }).elems;
        self.tai - 10 - passed, (__LEAPS[passed] // Inf) + 10 + passed <= self.tai
    }
    method to-nanos() { $!tai }
    method tai() { $!tai / 1_000_000_000 }
    method Bridge(Instant:D:) { self.tai.Num }
    method Num(Instant:D:) { self.tai.Num }
    method Int(Instant:D:) { self.tai.Int }
    method Rat(Instant:D: |) { self.tai }
    method narrow(Instant:D:) { self.tai.narrow }
    method Instant() { self }
    method Date(Instant:D:) { Date.new(self) }
    multi method DateTime(Instant:D:) { DateTime.new(self) }
    multi method Str(Instant:D:) { 'Instant:' ~ self.tai }
    multi method raku(Instant:D:) { my ($posix, $is-leap) = self.to-posix; "Instant.from-posix({$posix.raku}{',True' if $is-leap})" }
    method __operate($symbol, \left, \right) { __time-arithmetic($symbol, left, right) }
}

# The POSIX time just after each leap second.
constant __LEAPS = <
    1972-07 1973-01 1974-01 1975-01 1976-01 1977-01 1978-01 1979-01 1980-01 1981-07 1982-07 1983-07 1985-07 1988-01
    1990-01 1991-01 1992-07 1993-07 1994-07 1996-01 1997-07 1999-01 2006-01 2009-01 2012-07 2015-07 2017-01
>.map({ (__daycount(+.substr(0, 4), +.substr(5), 1) - 40587) * 86400 }).List;

# Where there is no clock, one starts from a fixed day, and moves on a millisecond whenever it is read.
constant __READINGS = [0];
constant $__TZ = 0;

sub term:<now>() { Instant.from-posix(__clock() // 1_767_225_600 + ++__READINGS[0] / 1000) }
sub term:<time>() { now.to-posix[0].Int }

sub __time-arithmetic($symbol, \left, \right) {
    return Duration.new(-left.tai) if $symbol eq 'negate' && left ~~ Duration;
    return Nil unless $symbol eq '+' | '-' | '%';
    return (left ~~ DateTime ?? left !! right).__operate($symbol, left, right) if left ~~ DateTime || right ~~ DateTime;
    my (\a, \b) = (left, right).map({ $_ ~~ Instant | Duration ?? .tai !! $_ });
    my \instants = (left, right).grep(Instant).elems;
    die 'Adding two Instant values has no meaning. Did you mean to subtract?' if instants == 2 && $symbol eq '+';
    return Nil if $symbol ne '+' && left !~~ Instant | Duration || $symbol eq '%' && instants;
    my \result = $symbol eq '+' ?? a + b !! $symbol eq '-' ?? a - b !! a % b;
    (instants == 1 ?? Instant !! Duration).from-posix-nanos((result * 1_000_000_000).Int)
}

# The Modified Julian Day. The year is taken to start in March, so that a leap day is its last.
sub __daycount($year, $month, $day) {
    my \years = $year - ($month < 3);
    years * 365 + years div 4 - years div 100 + years div 400 + (153 * (($month + 9) % 12) + 2) div 5 + $day - 678_882
}

sub __civil-date($count) {
    my $year = 1859 + ($count * 400) div 146_097;
    --$year while __daycount($year, 1, 1) > $count;
    my \month = (1 .. 12).first({ __daycount($year, $_, 1) <= $count }, :end);
    $year<>, month, $count - __daycount($year, month, 1) + 1
}

sub __days-in-month($year, $month) { __daycount($year + $month div 12, $month % 12 + 1, 1) - __daycount($year, $month, 1) }

sub __checked-part($what, $got, $range) {
    X::Temporal::OutOfRange.new(:$what, :$got, range => $range.raku).throw unless $got ~~ $range;
    $got
}

sub __checked-day($year, $month, $day) {
    my \last = __days-in-month($year, __checked-part('Month', $month, 1 .. 12));
    __checked-part('Day', $day ~~ Whatever ?? last !! $day ~~ Callable ?? $day(last) !! $day.Int, 1 .. last)
}

sub __invalid-format($text, $target, $format) {
    X::Temporal::InvalidFormat.new(invalid-str => $text, :$target, :$format,
        engine-message => "Invalid $target string '$text'; use $format instead").throw
}

# Its place among the units, from the smallest.
sub __unit($name) {
    <second minute hour day week month year>.first({ $name eq $_ | "{$_}s" }, :k) // die "Unknown unit '$name'"
}

sub __moved($start, $sign, @steps) {
    die 'No time unit supplied' unless @steps;
    ($start, |@steps).reduce(-> $moment, $step { $moment.move-by-unit($step.key, $sign * $step.value) })
}

sub __iso-text($moment) {
    return $moment.yyyy-mm-dd unless $moment ~~ DateTime;
    my \minutes = $moment.timezone.abs div 60;
    $moment.yyyy-mm-dd ~ sprintf('T%02d:%02d:', $moment.hour, $moment.minute)
        ~ $moment.second.fmt($moment.second == $moment.whole-second ?? '%02d' !! '%09.6f')
        ~ ($moment.timezone ?? sprintf('%s%02d:%02d', $moment.timezone < 0 ?? '-' !! '+', minutes div 60, minutes % 60) !! 'Z')
}
