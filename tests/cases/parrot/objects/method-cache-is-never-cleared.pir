.sub main :main
    .local pmc child, obj
    $P0 = newclass 'Base'
    child = subclass 'Base', 'Child'
    obj = new child
    obj.'who'()
    .const 'Sub' late = 'late'
    addmethod child, 'who', late
    obj.'who'()
    $P1 = child.'find_method'('who')
    obj.$P1()

    $P0 = newclass 'Mock'
    obj = new 'Mock'
    obj.'twice'()
    obj.'twice'()
.end

.sub 'late' :method
    say "late"
.end

.namespace ['Base']

.sub 'who' :method
    say "Base"
.end

.namespace ['Mock']

.sub 'find_method' :vtable
    .param string name
    say name
    .const 'Sub' late = 'late'
    .return (late)
.end
