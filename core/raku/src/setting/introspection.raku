# Code, signatures and attributes as objects, and the parts of the metamodel that call a program's code in a loop.

augment class Code {
    method arity(Code:D:) { self.signature.arity }
    method count(Code:D:) { self.signature.count }
    method returns(Code:D:) { self.signature.returns }
    method of(Code:D:) { self.signature.returns }
    method ACCEPTS(Code:D: Mu \topic) { self.count ?? self(topic) !! self() }
    method Str(Code:D:) {
        warn self.^name ~ ' object coerced to string (please use .gist or .raku to do that)';
        self.name
    }
    method raku(Code:D:) { self.^name ~ '.new' }
    method assuming(Code:D: |primed) {
        __not-supported('* as an argument of assuming') if primed.list.first(Whatever, :k).defined;
        -> |rest { self(|primed, |rest) }
    }
}

augment class Block {
    method raku(Block:D:) { '-> ' ~ self.signature.gist.substr(1).chop ~ ' ' ~ __body-text(self) }
}

sub __body-text(&code) { '{ #`(' ~ &code.^name ~ '|' ~ &code.WHERE ~ ') ... }' }

augment class Routine {
    method raku(Routine:D:) {
        my $declarator = self.^mixin_base.^name.lc;
        $declarator = "proto $declarator" if self.is_dispatcher;
        $declarator = "multi $declarator" if self.multi;
        my $signature = self.signature.params ?? self.signature.gist !! '';
        ($declarator, self.name, $signature, self.onlystar ?? '{*}' !! __body-text(self)).grep(*.chars).join(' ')
    }
    method wrap(Routine:D: &wrapper) {
        __set-wrappers(self, (|__wrappers(self), &wrapper));
        Routine::WrapHandle.new(routine => self, :&wrapper)
    }
    method unwrap(Routine:D: $handle) {
        $handle ~~ Routine::WrapHandle && $handle.restore
            or X::Routine::Unwrap.new(engine-message => 'Cannot unwrap routine: invalid wrap handle').throw;
        Empty
    }
}

class Routine::WrapHandle {
    has $!routine is built;
    has &!wrapper is built;
    method restore() {
        my @wrappers = __wrappers($!routine);
        my $index = @wrappers.first({ $_ === &!wrapper }, :k) // return False;
        @wrappers.splice($index, 1);
        __set-wrappers($!routine, @wrappers);
        True
    }
}

augment class Sub {
    method gist(Sub:D:) { self.name ?? '&' ~ self.name !! 'sub { }' }
}

augment class Method {
    method gist(Method:D:) { self.name || '<anon>' }
}

augment class Submethod {
    method gist(Submethod:D:) { self.name || '<anon>' }
}

augment class Signature {
    method raku(Signature:D:) { ':' ~ self.gist }
    method ACCEPTS(Signature:D: Mu \topic) {
        return False unless topic.DEFINITE;
        topic ~~ Signature ?? __signature-accepts(self, topic) !! __signature-binds(self, topic)
    }
}

# Whether whatever binds to `narrow` would bind to `wide`.
sub __signature-accepts($wide, $narrow) {
    __not-supported('comparing signatures that have more than plain positional parameters')
        if (|$wide.params, |$narrow.params).first({ !.positional || .constraint_list || .sub_signature });
    return False if $narrow.arity < $wide.arity || $narrow.count > $wide.count;
    for $narrow.params Z $wide.params -> ($ours, $theirs) {
        return False unless $ours.type ~~ $theirs.type && (!$theirs.modifier || $theirs.modifier eq $ours.modifier);
    }
    $wide.returns =:= $narrow.returns
}

augment class Parameter {
    method constraints(Parameter:D:) { all(self.constraint_list) }
    method twigil(Parameter:D:) { self.name.substr(1, 1) eq '!' | '.' | '*' ?? self.name.substr(1, 1) !! '' }
    method usage-name(Parameter:D:) { self.sigil eq '\\' | '|' ?? self.name !! self.name.substr(1 + self.twigil.chars) }
}

augment class Stash {
    method Str(Stash:D:) { __stash-name(self) }
    method gist(Stash:D:) { __stash-name(self) }
}

augment class Attribute {
    method gist(Attribute:D:) { self.type.^name ~ ' ' ~ self.name }
    method Str(Attribute:D:) { self.name }
    method raku(Attribute:D:) { 'Attribute.new' }
}

sub __apply-handles($attribute, Mu \class, \delegated) {
    __delegate(class, delegated, -> Mu \object { $attribute.get_value(object) })
}

sub __method-handles(&method, \delegated) {
    my $name = &method.name;
    __delegate(&method.package, (delegated,), -> Mu \object { object."$name"() })
}

# `find-delegate` takes an instance of `class`, and gives the object that handles its calls.
sub __delegate(Mu \class, \delegated, &find-delegate) {
    my sub forwarder($name) { anon method (|arguments) is raw { find-delegate(self)."$name"(|arguments) } }
    my sub forward($name, $to) { class.^add_method($name, __named($name, forwarder($to))) }
    my sub add(Mu \what) {
        if !what.DEFINITE { forward(.name, .name) for __delegated-methods(what) }
        elsif what ~~ Pair { forward(what.key, what.value) }
        elsif what ~~ Str { forward(what, what) }
        elsif what ~~ Iterable { add($_) for what.list }
        else {
            my &applies = what ~~ Whatever ?? -> Mu \object, $name { find-delegate(object).can($name) } !! -> Mu $, $name { $name ~~ what };
            class.^add_fallback(&applies, -> Mu $, $name { forwarder($name) });
        }
    }
    add(delegated)
}

sub __delegated-methods(Mu \type) {
    my @methods;
    for type, |(type.^archetypes.composable ?? type.^roles !! ()) -> Mu \source {
        @methods.append: (source.HOW ~~ Metamodel::CurriedRoleHOW ?? source.^pun !! source).^methods;
    }
    @methods.grep({ $_ !~~ Submethod }).unique(as => *.name)
}

sub __calling($name, |stand-in) { -> Mu \invocant, |arguments { (stand-in.list ?? stand-in.list[0] !! invocant)."$name"(|arguments) } }

sub __parent-tree(Mu \type) {
    my @branches = type.^parents(:local).map(-> Mu \parent { parent.^parents(:local) ?? [parent, __parent-tree(parent)] !! [parent] });
    @branches == 1 ?? @branches[0].self !! @branches.List
}

sub __set-rw(Mu \type) { trait_mod:<is>(type, :rw) }

sub __type-property($is-version, \value) { $is-version && value !~~ Version ?? Version.new(~value) !! value ~~ Str ?? ~value !! value }

class __MultiToIncorporate {
    has $.name;
    has $.code;
}

sub __multi-to-incorporate($name, $code) { __MultiToIncorporate.new(:$name, :$code) }
