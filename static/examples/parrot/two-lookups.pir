# One method, found in two ways. Step through the
# Lookups view to see who asks whom.
.sub main :main
    .local pmc animal, bird, penguin, pingu
    animal = newclass 'Animal'
    bird = subclass animal, 'Bird'
    penguin = subclass bird, 'Penguin'
    pingu = new penguin

    # The object reads each class's methods itself.
    $P0 = find_method pingu, 'breathe'
    pingu.$P0()

    # As proposed: each class asks the next.
    $P1 = find_class_method penguin, 'breathe'
    $I0 = issame $P0, $P1
    say $I0
.end

.namespace ['Animal']

.sub 'breathe' :method
    say "in and out"
.end

.namespace ['Bird']

.sub 'sing' :method
    say "honk"
.end
