
sub tell(Str $topic, &answer) {
    my $text = try answer();
    say $topic, ': ', $! ?? "died with {$!.^name}" !! $text;
}

sub names(\types) { types.map(-> Mu \type { type.^name }).join(' ') }

# The compiler's own submethod has had two names.
sub written(\methods) { methods.grep({ .name ne 'BUILDALL' && .name ne 'POPULATE' }) }

sub survey-structure(Mu \type) {
    say 'class ', type.^name;
    tell 'mro', { names type.^mro };
    tell 'mro :roles', { names type.^mro(:roles) };
    tell 'mro :unhidden', { names type.^mro(:unhidden) };
    tell 'parents :local', { names type.^parents(:local) };
    tell 'roles', { names type.^roles };
    tell 'roles :local :!transitive', { names type.^roles(:local, :!transitive) };
    tell 'concretizations', { names type.^concretizations };
    tell 'concretizations :local :!transitive', { names type.^concretizations(:local, :!transitive) };
    tell 'attributes', { type.^attributes.map(*.name).join(' ') };
    tell 'attributes :local', { type.^attributes(:local).map({ .type.^name ~ ' ' ~ .name }).join(', ') };
    tell 'methods :local', { written(type.^methods(:local)).map(*.name).join(' ') };
    tell 'private methods', { type.^private_method_table.keys.sort.join(' ') };
}

sub survey-object(Mu \object, \matchers) {
    for <a b c s> -> $name {
        tell ".$name", { object."$name"().gist } if object.^can($name);
    }
    if object.^can('m') {
        tell ".m($_)", { object.m($_).gist } for 1, 'x', 0.5;
    }
    # A generic attribute's name starts with g. What it holds when unset depends on Rakudo's version.
    tell 'values', { object.^attributes.grep({ .name.substr(2, 1) ne 'g' }).map(*.get_value(object).gist).join(' ') };
    tell 'object matches', { matches object, matchers };
}

sub matches(Mu \subject, \matchers) {
    matchers.map(-> Mu \matcher { subject ~~ matcher ?? 'y' !! 'n' }).join
}

# Rakudo 2022.12 is wrong about two kinds of currying. One with only named arguments accepts any other
# such currying, and one that was made from `R[T]` is not the `R[Int]` that a program writes.
sub is-reliable-matcher(Mu \type, @curried-generically) {
    type.HOW !~~ Metamodel::CurriedRoleHOW
        || type.^name.contains('[') && !@curried-generically.first({ type.^name.starts-with($_) })
}

sub survey(:@classes, :@roles, :@wrappers, :@mixins, :@binders, :@roles-with-parents, :@curried-generically) {
    my \reliable = @roles.grep(-> Mu \type { is-reliable-matcher type, @curried-generically }).List;
    my \matchers = (|@classes, |reliable, |@wrappers);
    my @objects = 2, 'x';
    my sub examine(&make) {
        my $object;
        tell 'new', { $object = make(); $object.^name };
        if $object.DEFINITE {
            @objects.push($object);
            survey-object $object, matchers;
        }
        $object
    }

    for @classes -> Mu \type {
        survey-structure type;
        tell 'type matches', { matches type, matchers };
        # Only a subclass can tell that a currying made from `R[T]` is not `R[Int]`.
        tell 'does', { matches type, @roles.grep(-> Mu \it { is-reliable-matcher it, () }) } if type.^parents == 0;
        examine { type.new(:shared(9)) };
    }
    for @roles -> Mu \type {
        say 'role ', type.^name;
        tell 'roles', { names type.^roles };
        tell 'roles :!transitive', { names type.^roles(:!transitive) };
        # Rakudo 2022.12 checks a role's parents the wrong way round.
        tell 'type matches', { matches type, matchers } unless @roles-with-parents;
    }
    for @roles.head(2) -> Mu \type {
        say 'pun of ', type.^name;
        my $object = examine { type.^pun.new };
        survey-structure $object.WHAT if $object.DEFINITE;
    }
    for @mixins -> &mix {
        say 'mixin';
        my $object = examine &mix;
        survey-structure $object.WHAT if $object.DEFINITE;
    }
    for @wrappers -> Mu \wrapper {
        # In Rakudo 2022.12, a coercion type does not match itself.
        tell "wrapper {wrapper.^name}", { matches wrapper, matchers.grep(-> Mu \type { type.HOW !~~ Metamodel::CoercionHOW }) };
    }
    for @binders -> &bind {
        tell "bind {.^name}", { bind($_).^name } for @objects;
    }
    # Asked last and once, because Rakudo adds the ancestors' roles to the class's own list as it answers.
    tell 'roles :!transitive', { names @classes[*-1].^roles(:!transitive) } if @classes;
}
