# `WALK`, which lists the methods of one name along a hierarchy.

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
