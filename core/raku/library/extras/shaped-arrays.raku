# Arrays of a fixed length, as in `my @row[3]`.

role __Shaped {
    method !checked($index) {
        die "Index $index for dimension 1 out of range (must be 0..{self.end})" unless 0 <= $index < self.elems;
        $index
    }
    method !refuse($operation) {
        X::IllegalOnFixedDimensionArray.new(:$operation, engine-message => "Cannot $operation a fixed-dimension array").throw
    }
    method shape() { (self.elems,) }
    method raku() { "{self.^name}.new(:shape({self.elems},), [{self.map(-> Mu \item { item<>.raku }).join(', ')}])" }
    method AT-POS($index) is raw { self.Array::AT-POS(self!checked($index)) }
    method ASSIGN-POS($index, Mu \value) is raw { self.Array::ASSIGN-POS(self!checked($index), value) }
    method BIND-POS($index, Mu \value) is raw { self.Array::BIND-POS(self!checked($index), value) }
    method DELETE-POS($index) {
        my $length = self.elems;
        my \removed = self.Array::DELETE-POS(self!checked($index));
        __resize(self, $length);
        removed
    }
    method STORE(Mu \source) {
        my $length = self.elems;
        my @values = source ~~ Iterable && source.is-lazy ?? source.head($length) !! source;
        self!checked($length) if @values > $length;
        __resize(self.Array::STORE(@values), $length)
    }
    method push(|) { self!refuse('push') }
    method append(|) { self!refuse('append') }
    method unshift(|) { self!refuse('unshift') }
    method prepend(|) { self!refuse('prepend') }
    method pop(|) { self!refuse('pop') }
    method shift(|) { self!refuse('shift') }
    method splice(|) { self!refuse('splice') }
}

class X::IllegalDimensionInShape is Exception {
    has $.dim;
    from '__Told', <message>;
}

class X::IllegalOnFixedDimensionArray is Exception {
    has $.operation;
    from '__Told', <message>;
}

sub __shape(@array, $length) {
    return if $length ~~ Whatever;
    __not-supported('native arrays of a fixed length') unless @array ~~ Array;
    __not-supported('arrays of several dimensions') if $length ~~ Iterable;
    X::IllegalDimensionInShape.new(dim => $length,
        engine-message => "Illegal dimension in shape: $length. All dimensions must be integers bigger than 0").throw if $length < 1;
    __resize(__mix-in-unseen(@array, __Shaped), $length.Int)
}
