# An instance of a subclass of Integer keeps a real
# Integer, and forwards to it what it does not override.
.sub main :main
    .local pmc class, score
    class = subclass 'Integer', 'Score'
    score = new class
    score = 41
    inc score
    say score

    $P0 = getattribute score, ['Integer'], 'proxy'
    say $P0
.end

.namespace ['Score']

.sub 'get_string' :vtable
    $I0 = self
    $S0 = $I0
    $S0 = concat $S0, " points"
    .return ($S0)
.end
