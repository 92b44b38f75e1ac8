.sub main :main
    .local pmc n, list, table, obj
    n = box 1
    list = new ['ResizablePMCArray']
    push list, n
    table = new ['Hash']
    table['n'] = n
    $P0 = newclass 'Box'
    addattribute $P0, 'n'
    obj = new $P0
    setattribute obj, 'n', n
    list = clone list
    table = clone table
    obj = clone obj
    inc n
    $I0 = list[0]
    say $I0
    $I0 = table['n']
    say $I0
    $P0 = getattribute obj, 'n'
    say $P0
.end
