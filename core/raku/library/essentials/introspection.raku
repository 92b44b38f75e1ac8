# Code, signatures and attributes as objects, and the parts of the metamodel that call a program's code in a loop.

class Attribute {
    describes <
        str $!name int $!rw int $!ro Mu $!required int $!is_built int $!is_bound int $!has_accessor Mu $!type Mu
        $!container_descriptor Mu $!auto_viv_container Mu $!build_closure Mu $!package int $!inlined Mu
        $!dimensions int $!box_target int $!positional_delegate int $!associative_delegate Mu $!why Mu
        $!container_initializer Attribute $!original int $!composed
    >;
    from 'Mu', <WHY set_why>;
    from 'attribute::METHODS', <
        new name type package original has_accessor rw readonly is_built is_bound required build container
        set_rw set_readonly set_build set_required get_value set_value compose __is-composed
    >;
    lacking <
        apply_handles dimensions inlined associative_delegate box_target default_to_rw is_generic
        positional_delegate set_box_target
    >;
    foreign <
        new name type original has_accessor rw is_built is_bound required build set_rw set_readonly set_build
        set_required associative_delegate auto_viv_container box_target container_descriptor
        container_initializer default_to_rw instantiate_generic is_generic positional_delegate set_box_target
    >;
    unlisted <raku __is-composed>;

    multi method gist(Attribute:D:) { self.type.^name ~ ' ' ~ self.name }
    multi method Str(Attribute:D:) { self.name }
    method raku(Attribute:D:) { 'Attribute.new' }
    method instantiate_generic(Mu \environment) { __instantiate-member(self, environment) }
    method auto_viv_container() is raw { self.container }
    method container_descriptor() { self.container.VAR }
    method container_initializer() { Mu }
}

class Block is Code {
    describes <Mu $!phasers Mu $!why>;
    from 'code::CODE_METHODS', <clone>;
    from 'Mu', <WHY set_why>;
    lacking <
        POSITIONS* add_phaser callable_for_phaser fire_if_phasers fire_phasers has-loop-phasers has-phaser
        has-phasers phasers push-phaser unshift-phaser
    >;
    foreign <clone>;

    multi method raku(Block:D:) { '-> ' ~ self.signature.gist.substr(1).chop ~ ' ' ~ __body-text(self) }
    method returns(Block:D:) { self.signature.returns }
    multi method of(Block:D:) { self.signature.returns }
}

class Code does Callable {
    describes <Code $!do Signature $!signature List @!compstuff>;
    from '__Located', <file line>;
    from 'code::CODE_METHODS', <name set_name signature clone cando>;
    from 'object::METHODS', <new*>;
    lacking <
        POSITIONS* associative bytecode-size iffy is-implementation-detail outer prec* precedence reducer
        static_id thunky id
    >;
    foreign <name set_name clone id>;
    unlisted <raku>;

    method arity(Code:D:) { self.signature.arity }
    method count(Code:D:) { self.signature.count }
    multi method ACCEPTS(Code:D: Mu \topic) { self.count ?? self(topic) !! self() }
    multi method Str(Code:D:) {
        warn self.^name ~ ' object coerced to string (please use .gist or .raku to do that)';
        self.name
    }
    method raku(Code:D:) { self.^name ~ '.new' }
    method assuming(Code:D: |primed) {
        my (\given, $place) = primed.list, 0;
        my \left = self.signature.params.grep({ !.positional || $place >= given.elems || given[$place++] ~~ Whatever });
        __with-parameters(sub (|rest) is raw {
            my $next = 0;
            my \filled = __items(given.map(-> Mu \value { value ~~ Whatever:D ?? rest[$next++] !! value }));
            self.(|filled, |rest.list.skip($next), |%(|primed.hash, |rest.hash))
        }, left)
    }
}

class ForeignCode does Callable does Rakudo::Internals::ImplementationDetail {
    describes <Code $!do>;
    from 'code::CODE_METHODS', <name signature>;
    from 'object::METHODS', <new>;
    lacking <arity count has-loop-phasers has-phasers>;

    method Str() { self.DEFINITE ?? 'ForeignCode.new' !! callsame }
    method gist() { self.DEFINITE ?? 'ForeignCode.new' !! callsame }
    method raku() { self.DEFINITE ?? 'ForeignCode.new' !! callsame }
}

class Method is Routine { multi method gist(Method:D:) { self.name || '<anon>' } }

class Parameter {
    describes <
        str $!variable_name Mu @!named_names Mu @!type_captures int $!flags Mu $!type List @!post_constraints
        Signature $!sub_signature Code $!default_value Mu $!container_descriptor Mu $!attr_package Mu $!why
        Signature $!signature_constraint
    >;
    from 'Mu', <WHY set_why>;
    from 'signature::PARAMETER_METHODS', <
        name sigil type modifier default named positional slurpy capture optional invocant multi-invocant
        coercive rw copy raw readonly named_names type_captures constraint_list sub_signature raku*
    >;
    from 'object::METHODS', <ACCEPTS*>;
    lacking <
        BUILD coerce_type is-item nominal_type of onearg set_default signature_constraint untyped
        container_descriptor instantiate_generic is_generic set_copy set_item set_onearg set_raw set_required
        set_rw
    >;
    foreign <
        coercive WHY container_descriptor instantiate_generic is_generic set_copy set_item set_onearg set_raw
        set_required set_rw
    >;

    method constraints(Parameter:D:) { all(self.constraint_list) }
    method twigil(Parameter:D:) { self.name && self.name.substr(1, 1) eq '!' | '.' | '*' ?? self.name.substr(1, 1) !! '' }
    method usage-name(Parameter:D:) { self.sigil eq '\\' | '|' || !self.name ?? self.name !! self.name.substr(1 + self.twigil.chars) }
    method prefix(Parameter:D:) { self.slurpy && self.sigil ne '|' ?? self.raku.comb.grep('*' | '+').join !! '' }
    method suffix(Parameter:D:) { self.named ?? (self.optional || self.slurpy ?? '' !! '!') !! self.optional && !self.default ?? '?' !! '' }
}

class Routine is Block {
    describes <
        Mu $!dispatcher int $!flags Mu $!inline_info Mu $!package Mu $!op_props List @!dispatchees Mu
        $!dispatch_info List @!dispatch_order
    >;
    from 'code::ROUTINE_METHODS', <
        package is_dispatcher dispatcher onlystar multi yada rw is-wrapped candidates dispatchees add_dispatchee
    >;
    from 'code::CODE_METHODS', <cando*>;
    from 'Any', <iterator>;
    lacking <
        IS-SETTING-ONLY apply-operator-trait assoc associative equiv iffy leave looser op_props prec precedence
        reducer set_op_props soft thunky tighter analyze_dispatch derive_dispatcher dispatch_info dispatch_order
        find_best_dispatchee get_flag inline_info is_generic revision-gated set-revision-gated set_flag
        set_inline_info set_onlystar set_rw set_yada sort_dispatchees
    >;
    foreign <
        is_dispatcher dispatcher onlystar yada rw dispatchees add_dispatchee analyze_dispatch derive_dispatcher
        dispatch_info dispatch_order find_best_dispatchee get_flag inline_info instantiate_generic is_generic
        revision-gated set-revision-gated set_flag set_inline_info set_onlystar set_rw set_yada sort_dispatchees
    >;
    unlisted <of returns>;

    multi method raku(Routine:D:) {
        my $declarator = self.^mixin_base.^name.lc;
        $declarator = "proto $declarator" if self.is_dispatcher;
        $declarator = "multi $declarator" if self.multi;
        my $signature = self.signature.params ?? self.signature.gist !! '';
        ($declarator, self.name, $signature, self.onlystar ?? '{*}' !! __body-text(self)).grep(*.chars).join(' ')
    }
    method wrap(Routine:D: &wrapper) {
        self does Routine::Wrapped unless self ~~ Routine::Wrapped;
        __set-wrappers(self, (|__wrappers(self), &wrapper));
        Routine::WrapHandle.new(routine => self, :&wrapper)
    }
    method unwrap(Routine:D: $handle) {
        $handle ~~ Routine::WrapHandle && $handle.restore
            or X::Routine::Unwrap.new(engine-message => 'Cannot unwrap routine: invalid wrap handle').throw;
        Empty
    }
    multi method gist(Routine:D:) { self.name ?? '&' ~ self.name !! self.^mixin_base.^name.lc ~ ' { }' }
    method of(Routine:D:) { self.signature.returns }
    method returns(Routine:D:) { self.signature.returns }
    method instantiate_generic(Mu \environment) { __instantiate-member(self, environment) }
}

class Signature {
    describes <List @!params Mu $!returns int $!arity Num $!count Code $!code int $!readonly>;
    from 'signature::SIGNATURE_METHODS', <params arity count returns gist*>;
    from 'Mu', <Capture>;
    from 'object::METHODS', <new*>;
    lacking <has_returns instantiate_generic is_generic set_returns>;
    foreign <returns has_returns instantiate_generic is_generic set_returns>;

    multi method raku(Signature:D:) { ':' ~ self.gist }
    multi method ACCEPTS(Signature:D: Mu \topic) {
        return False unless topic.DEFINITE;
        topic ~~ Signature ?? __signature-accepts(self, topic) !! __signature-binds(self, topic)
    }
}

class Sub is Routine { }
class Submethod is Routine { multi method gist(Submethod:D:) { self.name || '<anon>' } }

class WhateverCode is Code {
    describes <Str $!original-expression>;
    from 'Code', <ACCEPTS* raku*>;
    lacking <POSITIONS* has-loop-phasers has-phasers>;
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

class __MultiToIncorporate {
    has $.name;
    has $.code;
}

role Rakudo::Internals::ImplementationDetail { }

sub __body-text(&code) { '{ #`(' ~ &code.^name ~ '|' ~ &code.WHERE ~ ') ... }' }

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

sub __apply-handles($attribute, Mu \class, \delegated) {
    __delegate(class, delegated, $attribute.name, -> Mu \object { $attribute.get_value(object) })
}

sub __method-handles(&method, \delegated) {
    my $name = &method.name;
    __delegate(&method.package, (delegated,), $name, -> Mu \object { object."$name"() })
}

# `find-delegate` takes an instance of `class`, and gives the object that handles its calls.
sub __delegate(Mu \class, \delegated, $through, &find-delegate) {
    my sub forwarder($name, $rule?) {
        anon method (|arguments) is raw { __note-delegation($through, $rule, $name, find-delegate(self))."$name"(|arguments) }
    }
    my sub forward($name, $to) { class.^add_method($name, __as-the-programs(__named($name, forwarder($to)))) }
    my sub add(Mu \what) {
        if what ~~ Pair:D { forward(what.key, what.value) }
        elsif what ~~ Str:D { forward(what, what) }
        elsif what ~~ Iterable:D { add($_) for what.list }
        else {
            my &applies = -> Mu \object, $name {
                !what.DEFINITE ?? what.can($name) !! what ~~ Whatever ?? find-delegate(object).can($name) !! $name ~~ what
            }
            my $rule = !what.DEFINITE ?? what.^name !! what ~~ Whatever ?? '*' !! 'a pattern';
            class.^add_fallback(&applies, -> Mu $, $name { __as-the-programs(forwarder($name, $rule)) });
        }
    }
    add(delegated)
}


sub __calling($name, |stand-in) { -> Mu \invocant, |arguments { (stand-in.list ?? stand-in.list[0] !! invocant)."$name"(|arguments) } }

sub __parent-tree(Mu \type) {
    my @branches = type.^parents(:local).map(-> Mu \parent { parent.^parents(:local) ?? [parent, __parent-tree(parent)] !! [parent] });
    @branches == 1 ?? @branches[0].self !! @branches.List
}

sub __type-property($is-version, \value) { $is-version && value !~~ Version ?? Version.new(~value) !! value ~~ Str ?? ~value !! value }
sub __multi-to-incorporate($name, $code) { __MultiToIncorporate.new(:$name, :$code) }

class Regex is Method {
    describes <Mu $!caps Mu $!nfa Hash %!alt_nfas str $!source Mu $!topic Mu $!slash>;
    from '__Matching', <ACCEPTS* Bool* gist* raku*>;
    from 'code::CODE_METHODS', <clone>;
    lacking <ALT_NFA ALT_NFAS CAPS NFA SET_ALT_NFA SET_CAPS SET_NFA>;
    foreign <ALT_NFA ALT_NFAS CAPS NFA SET_ALT_NFA SET_CAPS SET_NFA>;
}

role Routine::Wrapped { }
