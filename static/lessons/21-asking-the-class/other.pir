.sub main :main
    .local pmc logger, wood, door, front
    $P0 = newclass 'Logger'
    logger = new $P0
    wood = newclass 'Wood'
    door = newclass 'Door'
    addparent door, logger
    addparent door, wood
    front = new door
    front.'knock'()

    $P1 = find_class_method door, 'knock'
    $I0 = isnull $P1
    if $I0 goto missing
    front.$P1()
  missing:
.end

.namespace ['Wood']

.sub 'knock' :method
    say "knock, knock"
.end

.namespace ['Logger']

.sub 'find_class_method' :vtable
    .param string name
    .param pmc rest
    print "looking for "
    say name
    $I0 = elements rest
    if $I0 == 0 goto nobody
    .local pmc next, found
    next = shift rest
    found = find_class_method next, name, rest
    .return (found)
  nobody:
    null $P0
    .return ($P0)
.end
