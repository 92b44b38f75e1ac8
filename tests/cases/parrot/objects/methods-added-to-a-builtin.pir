.sub main :main
    .local pmc proxy, n
    proxy = get_class 'Integer'
    .const 'Sub' $P0 = 'marked'
    .const 'Sub' $P1 = 'unmarked'
    proxy.'add_method'('marked', $P0)
    proxy.'add_method'('unmarked', $P1)
    n = box 21
    n.'marked'()
    n.'double'()
    $I0 = can n, 'unmarked'
    say $I0
.end

.sub 'marked' :method
    .param pmc self
    say self
.end

.sub 'unmarked'
.end

.namespace ['Integer']

.sub 'double' :method
    $P0 = self * 2
    say $P0
.end
