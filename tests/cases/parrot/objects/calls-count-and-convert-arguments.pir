.sub main :main
    careless(1, 2)
    ($I0, $S0, $P0) = pair("7 up", 8)
    say $I0
    say $S0
    $I0 = isnull $P0
    say $I0

    $I1 = 0
    push_eh caught
  again:
    inc $I1
    if $I1 == 1 goto few
    if $I1 == 2 goto many
    if $I1 == 3 goto missing
    if $I1 > 4 goto done
    $P0 = newclass 'Foo'
    $P0.'add_method'('m')
  few:
    pair(1)
  many:
    pair(1, 2, 3)
  missing:
    nowhere()
  caught:
    .get_results ($P1)
    say $P1
    goto again
  done:
    pop_eh
.end

.sub careless
    say "no parameters, no count"
.end

.sub pair
    .param int a
    .param pmc b
    .return (a, b)
.end
