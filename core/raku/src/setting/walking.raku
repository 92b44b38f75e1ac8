# `WALK`, which lists the methods of one name along a hierarchy.

augment class Mu {
    method WALK(Mu \SELF: $method?, :$name = $method, :$include, :$omit, :$roles, :$methods = True, :$submethods = True, *%order) {
        my @found;
        for __walk-order(SELF.WHAT, $roles, |%order) -> Mu \type {
            next if $include.defined && !$include.ACCEPTS(type) || $omit.defined && $omit.ACCEPTS(type);
            # A role's methods have been composed into its class, and would be found twice.
            my $has-methods = $methods && !type.^archetypes.composable;
            next unless type.HOW.can('declares_method') && type.^declares_method($name);
            my $code = type.^lookup($name);
            @found.push($code) if $code ~~ Submethod ?? $submethods !! $has-methods;
        }
        WalkList.new(|@found).set_invocant(SELF)
    }
}

sub __walk-order(Mu \start, $roles, :$canonical, :$super, :$breadth, :$ascendant, :$preorder, :$descendant) {
    my @types;
    my sub above(Mu \type) { |type.^parents(:local), |($roles ?? type.^roles(:local, :mro) !! ()) }
    my sub is-listed(Mu \type) { so @types.grep(-> Mu \listed { listed.WHAT =:= type.WHAT }) }
    my sub depth-first(Mu \type, $parents-first) {
        return if is-listed(type);
        @types.push(type) unless $parents-first;
        depth-first($_, $parents-first) for above(type);
        @types.push(type) if $parents-first;
    }
    if $super { @types = above(start) }
    elsif $breadth {
        my @level = start;
        while @level {
            @types.append(@level);
            @level = @level.map(-> Mu \type { |above(type) }).unique(as => -> Mu \type { type.WHERE });
        }
    }
    elsif $ascendant || $preorder { depth-first(start, False) }
    elsif $descendant { depth-first(start, True) }
    else { @types = start.^mro(concretizations => ?$roles) }
    @types
}

class WalkList is List {
    has Mu $.invocant;
    has $.is-quiet = False;

    method set_invocant(Mu \invocant) { $!invocant = invocant; self }
    method quiet($quiet = True) { $!is-quiet = ?$quiet; self }
    method reverse() { WalkList.new(|self.List::reverse).set_invocant($!invocant).quiet($!is-quiet) }
    method CALL-ME(|arguments) { self.invoke(|arguments) }

    # Each method is called only when its result is wanted.
    method invoke(|arguments) {
        my sub call(&method) {
            return method($!invocant, |arguments);
            CATCH { default { $!is-quiet ?? (return .Failure) !! .rethrow } }
        }
        __gather { __emit-whole call($_) for self }
    }
}
