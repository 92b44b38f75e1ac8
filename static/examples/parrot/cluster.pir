# One object is several PMCs: the Object, an array of
# attributes, a Class, two hashes and the Subs in them.
.sub main :main
    .local pmc class, lamp
    class = newclass 'Lamp'
    addattribute class, 'colour'

    lamp = new class
    $P0 = box "green"
    setattribute lamp, 'colour', $P0
    lamp.'shine'()

    # A method is a PMC too, with methods of its own.
    $P1 = find_method lamp, 'shine'
    $I0 = $P1.'arity'()
    say $I0
.end

.namespace ['Lamp']

.sub 'shine' :method
    print self
    say " shines"
.end

.sub 'get_string' :vtable
    $P0 = getattribute self, 'colour'
    $S0 = $P0
    $S0 = concat $S0, " lamp"
    .return ($S0)
.end
