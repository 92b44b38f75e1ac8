.sub main :main
    .local pmc class, ticket
    class = newclass 'Ticket'
    addattribute class, 'seat'
    ticket = new class
    $P0 = box "12F"
    setattribute ticket, 'seat', $P0
    $S0 = ticket.'describe'()
    say $S0
.end

.namespace ['Ticket']

.sub 'describe' :method
    $P0 = getattribute self, 'seat'
    $S0 = $P0
    $S0 = concat "seat ", $S0
    .return ($S0)
.end
