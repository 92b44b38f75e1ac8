.sub main :main
    .local pmc role, class
    role = new ['Role']
    role.'name'('Greets')
    class = newclass 'Host'
    addrole class, role
    addrole class, role
    $P0 = subclass class, 'Waiter'
    $P1 = new $P0
    $P1.'greet'()
    $I0 = does $P1, role
    say $I0

    class = newclass 'Rude'
    push_eh refused
    addrole class, role
  refused:
    .get_results ($P0)
    say $P0
    $I0 = does class, 'Greets'
    say $I0
.end

.namespace ['Greets']

.sub 'greet' :method
    say "welcome"
.end

.namespace ['Rude']

.sub 'greet' :method
.end
