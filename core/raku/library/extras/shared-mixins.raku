# Each value that is mixed in has a role of its own, and types are never freed. So once a run has mixed in many,
# those of one type share a role, and each object holds its own values.

role __Holding {
    has $!__held;
    method __hold(\held) { $!__held := held }
    method __held { $!__held }
}

sub __mix-sharing(Mu \target, Mu \value) {
    state %roles;
    my $name = value.^name;
    unless %roles{$name}:exists {
        my \role = Metamodel::ParametricRoleHOW.new_type;
        role.^add_role(__Holding);
        __give-method(role, $name, anon method () { self.__held{$name} });
        %roles{$name} := role.^compose;
    }
    my %held = target ~~ __Holding ?? target.__held !! ();
    %held{$name} := value;
    my \mixed = __mix-in(target, (%roles{$name},));
    mixed.__hold(%held);
    mixed
}
