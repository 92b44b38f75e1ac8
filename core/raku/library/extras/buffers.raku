# Bytes, and strings of code points.

role Blob[::T = uint8] does Positional[T] does Stringy {
    from '__Elements', <allocate>;
    lacking <decode-with-valid-encoding read-bits read-num32 read-num64 read-ubits unpack>;
    unlisted <__specialized __operate>;

    method __specialized() {
        __set-representation(::?CLASS, 'VMArray');
        ::?CLASS.^add_role(T.^unsigned ?? UnsignedBlob[T] !! SignedBlob[T]);
    }
    multi method new(*@values) { __replace-stored(self.CREATE, 0, 0, __elements-of(self, @values)) }
    method STORE(\values, :$INITIALIZE) {
        __cannot-modify(self) unless $INITIALIZE || self ~~ Buf;
        __replace-stored(self, 0, self.elems, __elements-of(self, values.list))
    }
    multi method elems(Blob:D:) { nqp::elems(self) }
    multi method Bool(Blob:D:) { ?self.elems }
    method Int(Blob:D:) { self.elems }
    method Numeric(Blob:D:) { self.elems }
    method bytes(Blob:D:) { self.elems * (T.^nativesize || 64) div 8 }
    method contents(Blob:D:) { __stored(self) }
    method Capture(Blob:D:) { __stored(self).Capture }
    multi method EXISTS-POS(Blob:D: \index) { 0 <= index < self.elems }
    multi method ACCEPTS(Blob:D: Mu \topic) { topic ~~ Blob:D && __stored(topic) eqv __stored(self) }
    multi method WHICH(Blob:D:) { self ~~ Buf ?? self.Mu::WHICH !! ValueObjAt.new(self.^name ~ '|' ~ __sha1(__stored(self).join(','))) }
    multi method gist(Blob:D:) {
        my \digits = (T.^nativesize || 64) div 4;
        self.^name ~ ':0x<' ~ __stored(self).head(200 div digits).map({ ($_ % 16 ** digits).fmt("%0{digits}X") }).join(' ')
            ~ (' ...' if self.elems > 200 div digits) ~ '>'
    }
    multi method raku(Blob:D:) { self.^name ~ '.new(' ~ __stored(self).join(',') ~ ')' }
    multi method Str(Blob:D:) { __not-text(self, 'Str') }
    multi method Stringy(Blob:D:) { __not-text(self, 'Stringy') }
    method chars(Blob:D:) { __not-text(self, 'chars') }
    method codes(Blob:D:) { __not-text(self, 'codes') }
    method encoding() { Any }
    method Buf(Blob:D:) { Buf[T].new(__stored(self)) }
    method decode(Blob:D: $encoding = self.encoding // 'utf8') { __decode(self, $encoding) }
    method subbuf(Blob:D: $from, $count = *) {
        return self.subbuf($from.int-bounds[0], $from.elems) if $from ~~ Range;
        my \start = __amount($from, self);
        return __out-of-range('From argument to subbuf', start, "0..{self.elems}") unless 0 <= start <= self.elems;
        self.new(__stored(self).skip(start).head($count ~~ Callable ?? $count(self.elems) - start + 1 !! $count))
    }
    method read-int8(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 8, True, $order) }
    method read-int16(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 16, True, $order) }
    method read-int32(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 32, True, $order) }
    method read-int64(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 64, True, $order) }
    method read-int128(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 128, True, $order) }
    method read-uint8(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 8, False, $order) }
    method read-uint16(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 16, False, $order) }
    method read-uint32(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 32, False, $order) }
    method read-uint64(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 64, False, $order) }
    method read-uint128(Blob:D: $at, $order = NativeEndian) { __read-integer(self, $at, 128, False, $order) }
    method __operate($symbol, \left, \right) {
        return Nil unless left ~~ Blob:D && right ~~ Blob:D;
        $symbol eq '~' ?? (left.WHAT =:= right.WHAT ?? left !! Buf).new(left, right) !! $symbol eq 'cmp' ?? left.COMPARE(right).Int !! Nil
    }
}

role Buf[::T = uint8] does Blob[T] {
    lacking <write-bits write-num32 write-num64>;

    method Blob(Buf:D:) { Blob[T].new(self.list) }
    method push(Buf:D: *@values) { __replace-stored(self, self.elems, 0, __elements-of(self, @values)) }
    method append(Buf:D: *@values) { self.push(@values) }
    method unshift(Buf:D: *@values) { __replace-stored(self, 0, 0, __elements-of(self, @values)) }
    method prepend(Buf:D: *@values) { self.unshift(@values) }
    method pop(Buf:D:) { self ?? self.splice(self.elems - 1, 1).list[0] !! __nothing-to('pop', self) }
    method shift(Buf:D:) { self ?? self.splice(0, 1).list[0] !! __nothing-to('shift', self) }
    method reallocate(Buf:D: $count) { self.STORE((|self.list, |(0 xx $count)).head($count)) }
    method splice(Buf:D: $from = 0, $count = self.elems, *@values) {
        my \removed = self.subbuf($from, $count);
        __replace-stored(self, __amount($from, self), removed.elems, __elements-of(self, @values));
        removed
    }
    method subbuf-rw(Buf:D: $from = 0, $count = self.elems - $from) is rw {
        Proxy.new(FETCH => -> $ { self.subbuf($from, $count) }, STORE => -> $, \new { self.splice($from, $count, new) })
    }
    method write-int8($at, $value, $order = NativeEndian) { __write-integer(self, $at, 8, $value, $order) }
    method write-int16($at, $value, $order = NativeEndian) { __write-integer(self, $at, 16, $value, $order) }
    method write-int32($at, $value, $order = NativeEndian) { __write-integer(self, $at, 32, $value, $order) }
    method write-int64($at, $value, $order = NativeEndian) { __write-integer(self, $at, 64, $value, $order) }
    method write-int128($at, $value, $order = NativeEndian) { __write-integer(self, $at, 128, $value, $order) }
    method write-uint8($at, $value, $order = NativeEndian) { __write-integer(self, $at, 8, $value, $order) }
    method write-uint16($at, $value, $order = NativeEndian) { __write-integer(self, $at, 16, $value, $order) }
    method write-uint32($at, $value, $order = NativeEndian) { __write-integer(self, $at, 32, $value, $order) }
    method write-uint64($at, $value, $order = NativeEndian) { __write-integer(self, $at, 64, $value, $order) }
    method write-uint128($at, $value, $order = NativeEndian) { __write-integer(self, $at, 128, $value, $order) }
}

role Encoding {
    lacking <alternative-names>;

    method decoder() { ... }
    method encoder() { ... }
    method name() { ... }
}

class Encoding::Registry is unimplemented { lacking <find register> }
class NFC is Uni { from 'Uni', <NFC new> }
class NFD is Uni { from 'Uni', <NFD new> }
class NFKC is Uni { from 'Uni', <NFKC new> }
class NFKD is Uni { from 'Uni', <NFKD new> }

class Uni does Positional[uint32] does Stringy is repr('VMArray') {
    multi method new(*@codes) { __replace-stored(self.CREATE, 0, 0, __items(@codes.map(*.Int))) }
    method list(Uni:D:) { __stored(self).Seq }
    multi method elems(Uni:D:) { nqp::elems(self) }
    method codes(Uni:D:) { self.elems }
    method Int(Uni:D:) { self.elems }
    method Numeric(Uni:D:) { self.elems }
    multi method Bool(Uni:D:) { ?self.elems }
    multi method Str(Uni:D:) { __from-codes(__stored(self)) }
    multi method gist(Uni:D:) { self.^name ~ ':0x<' ~ __stored(self).fmt('%04x') ~ '>' }
    multi method raku(Uni:D:) { 'Uni.new(' ~ __stored(self).fmt('0x%04x', ', ') ~ ')' ~ ('.' ~ self.^name if self.WHAT !=:= Uni) }
    multi method ACCEPTS(Uni:D: Mu \topic) { topic ~~ Uni:D && __stored(topic) eqv __stored(self) }
    multi method EXISTS-POS(Uni:D: \index) { 0 <= index < self.elems }
    multi method AT-POS(Uni:D: \index) { self.EXISTS-POS(index) ?? __stored-at(self, index, 0) !! __out-of-range('Index', index, "0..{self.elems - 1}") }
    method Uni(Uni:D:) { Uni.new(self.list) }
    method encode(Uni:D: |arguments) { self.Str.encode(|arguments) }
    method NFC(Uni:D:) { self.Str.NFC }
    method NFD(Uni:D:) { self.Str.NFD }
    method NFKC(Uni:D:) { self.Str.NFKC }
    method NFKD(Uni:D:) { self.Str.NFKD }
}

class utf8 does Blob[uint8] {
    method encoding() { 'utf-8' }
    multi method Str(utf8:D:) { self.decode }
    multi method Stringy(utf8:D:) { self.decode }
}

class utf16 does Blob[uint16] {
    method encoding() { 'utf-16' }
    multi method Str(utf16:D:) { self.decode }
    multi method Stringy(utf16:D:) { self.decode }
}

class utf32 does Blob[uint32] {
    method encoding() { 'utf-32' }
    multi method Str(utf32:D:) { self.decode }
    multi method Stringy(utf32:D:) { self.decode }
}
role UnsignedBlob[::T] { from '__Elements', <AT-POS* COMPARE SAME allocate* join list* reverse> }

enum Endian <NativeEndian LittleEndian BigEndian>;

role SignedBlob[::T] { from '__Elements', <AT-POS* COMPARE SAME allocate* join list* reverse> }

role __Elements {
    multi method AT-POS(Blob:D: \index) is raw {
        return Proxy.new(FETCH => -> $ { __stored-at(self, index, 0) }, STORE => -> $, \value { __store-at(self, index, __elements-of(self, (value,))[0]) })
            if self ~~ Buf;
        0 <= index < self.elems ?? __stored-at(self, index, 0) !! __out-of-range('Index', index, "0..{self.elems - 1}")
    }
    multi method list(Blob:D:) { __stored(self).map({ $_ // 0 }).List }
    method join(Blob:D: $separator = '') { self.list.join($separator) }
    method reverse(Blob:D:) { self.new(self.list.reverse) }
    method COMPARE(Blob:D: Blob:D \other) { self.elems <=> other.elems || self.list cmp other.list }
    method SAME(Blob:D: Blob:D \other) { self.list eqv other.list }
    multi method allocate($count, $fill = 0) { self.new((|$fill.list xx *).head($count)) }
}

constant blob8 = Blob[uint8];
constant blob16 = Blob[uint16];
constant blob32 = Blob[uint32];
constant blob64 = Blob[uint64];
constant buf8 = Buf[uint8];
constant buf16 = Buf[uint16];
constant buf32 = Buf[uint32];
constant buf64 = Buf[uint64];

sub __elements-of(\blob, \values) {
    my (\bits, \signed) = blob.of.^nativesize || 64, !blob.of.^unsigned;
    __items(values.map({ $_ ~~ Positional:D ?? .list.Slip !! $_ }).map({
        X::TypeCheck.new(operation => 'initializing element to ' ~ blob.^name, got => $_, expected => blob.of).throw unless $_ ~~ Int:D;
        0 <= $_ < 128 ?? .Int !! __wrapped($_, bits, signed)
    }))
}

sub __buffer-order(\left, \right) { +(left.elems <=> right.elems || left.list cmp right.list) + 0 }

sub __not-text(\object, $method) {
    X::Buf::AsStr.new(:object(object), :$method,
        engine-message => "Stringification of a {object.^name} is not done with '$method'. The 'decode' method should be used to convert a {object.^name} to a Str.").throw
}

sub __nothing-to($action, \source) {
    Failure.new(X::Cannot::Empty.new(:$action, what => source.^name, engine-message => "Cannot $action from an empty {source.^name}"))
}

sub __read-integer(\blob, $at, $bits, $signed, $order) {
    die "Cannot read {$bits div 8} bytes at offset $at of {blob.elems}" unless 0 <= $at <= blob.elems - $bits div 8;
    my \bytes = blob.subbuf($at, $bits div 8).list;
    __wrapped(($order == BigEndian ?? bytes !! bytes.reverse).reduce({ $^high * 256 + $^low }), $bits, $signed)
}

sub __write-integer(\given, $at, $bits, $value, $order) {
    my \buffer = given // given.new;
    my \bytes = (^($bits div 8)).map({ $value +> (8 * $_) +& 255 }).List;
    __replace-stored(buffer, $at, bytes.elems, __items($order == BigEndian ?? bytes.reverse !! bytes))
}

sub __encoding($name) {
    %(utf8 => 'utf8', utf16 => 'utf16', ascii => 'ascii', latin1 => 'latin1', iso88591 => 'latin1'){$name.lc.comb(/<alnum>/).join}
        // __not-supported("the encoding $name")
}

sub __encode($text, $name, $replacement) {
    my $encoding = __encoding($name);
    return __replace-stored(utf8.CREATE, 0, 0, __utf8($text)) if $encoding eq 'utf8';
    return utf16.new($text.ords.map({ $_ < 0x10000 ?? $_ !! |(0xD7C0 + $_ +> 10, 0xDC00 + $_ +& 0x3FF) })) if $encoding eq 'utf16';
    my ($limit, $shown) = $encoding eq 'ascii' ?? (128, 'ASCII') !! (256, 'Latin-1');
    blob8.new($text.ords.map({
        $_ < $limit ?? $_ !! $replacement ~~ Str ?? |$replacement.ords !! $replacement ?? '?'.ord
            !! die "Error encoding $shown string: could not encode codepoint $_"
    }))
}

sub __decode(\blob, $name) {
    my ($encoding, @units) = __encoding($name), |blob.list;
    return __from-utf8(@units) // die 'Malformed UTF-8' if $encoding eq 'utf8';
    die "Will not decode invalid ASCII (code point ($_) < 0 found)" with $encoding eq 'ascii' && @units.first(* > 127) || Nil;
    return __from-codes(@units) unless $encoding eq 'utf16';
    @units = @units.map({ $^low + $^high * 256 }) if blob.bytes == blob.elems;
    __from-codes(__gather { while @units { __emit $_ +& 0xFC00 == 0xD800 ?? ($_ - 0xD7C0) +< 10 + @units.shift +& 0x3FF !! $_ given @units.shift } })
}


sub subbuf-rw(\buffer, |place) is rw { buffer.subbuf-rw(|place) }

sub pack(|) { __not-supported("the routine 'pack'") }
