# Under the proposal, any object that overrides
# find_class_method can stand in an MRO.
.sub main :main
    .local pmc loader, machine, robot, robbie
    $P0 = newclass 'Loader'
    loader = new $P0
    machine = newclass 'Machine'
    robot = newclass 'Robot'
    addparent robot, loader
    addparent robot, machine
    robbie = new robot

    $P1 = find_class_method robot, 'dance'
    robbie.$P1()
    $P1 = find_class_method robot, 'stop'
    robbie.$P1()

    # find_method skips what is not a class.
    $I0 = can robbie, 'dance'
    say $I0
.end

.sub 'improvise' :method
    say "a dance, made up on the spot"
.end

.namespace ['Machine']

.sub 'stop' :method
    say "stopped"
.end

.namespace ['Loader']

.sub 'find_class_method' :vtable
    .param string name
    .param pmc rest
    if name == 'dance' goto make
    $P0 = shift rest
    $P1 = find_class_method $P0, name, rest
    .return ($P1)
  make:
    .const 'Sub' made = 'improvise'
    .return (made)
.end
