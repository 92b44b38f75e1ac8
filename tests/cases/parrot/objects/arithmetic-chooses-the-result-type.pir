.sub main :main
    .local pmc n, three
    three = box 3
    $P0 = subclass 'Integer', 'Count'
    n = new $P0
    n = -4
    $P1 = add n, three
    show($P1)
    $P1 = add three, n
    show($P1)
    $P2 = box "10"
    $P1 = three - $P2
    show($P1)
    $P1 = three * $P2
    show($P1)
    $P1 = clone three
    mul $P1, three
    inc $P1
    show($P1)
    concat three, "rd"
    show(three)
    push_eh refused
    $P1 = add n, 1
  refused:
    .get_results ($P1)
    say $P1
.end

.sub show
    .param pmc value
    $S0 = typeof value
    $S0 .= " "
    print $S0
    say value
.end
