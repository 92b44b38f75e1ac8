# Mu, which everything is.

class Mu {
    from 'object::METHODS', <
        new* bless POPULATE BUILDALL CREATE clone* defined* Bool* so not self item sink WHERE ACCEPTS* does
        gist* Stringy* perl*
    >;
    from 'output::METHODS', <say* put* print* note*>;
    lacking <
        BUILD_LEAST_DERIVED DEFINITE DUMP-OBJECT-ATTRS DUMP-PIECES HOW INSTANTIATE-GENERIC* Int* REPR VAR WHAT
        WHO WHY* dispatch:<!> dispatch:<.*> dispatch:<.+> dispatch:<.=> dispatch:<.?> dispatch:<::>
        dispatch:<hyper> dispatch:<var> emit gistseen is-generic is-lazy* iterator* perlseen rakuseen return
        return-rw set_why split*
    >;
    unlisted <POPULATE>;

    multi method raku(Mu \SELF:) {
        return SELF.^name unless SELF.DEFINITE;
        return 'IterationEnd' if SELF<> =:= IterationEnd;
        __showing SELF, 'my \\', {
            my $parts := '';
            for SELF.^attributes -> $attribute {
                next unless $attribute.is_built;
                $parts := $parts ~ ($parts && ', ') ~ $attribute.name.substr(2) ~ ' => ' ~ $attribute.get_value(SELF).raku;
            }
            SELF.^name ~ '.new' ~ ($parts && "($parts)")
        }
    }
    multi method Str(Mu \SELF:) {
        return 'IterationEnd' if SELF<> =:= IterationEnd;
        return SELF.^name ~ '<' ~ SELF.WHERE ~ '>' if SELF.DEFINITE;
        warn "Use of uninitialized value {__name-before(SELF)}of type {SELF.^name} in string context.\n"
            ~ 'Methods .^name, .raku, .gist, or .say can be used to stringify it to something meaningful.';
        ''
    }
    multi method Numeric(Mu \SELF:) {
        X::Multi::NoMatch.new(engine-message => "Cannot resolve caller Numeric({SELF.^name}:D: ); it is not a number, and has no Numeric method").throw if SELF.DEFINITE;
        warn "Use of uninitialized value {__name-before(SELF)}of type {SELF.^name} in numeric context";
        0
    }
    multi method Real(Mu \SELF:) { SELF.Numeric.Real }
    multi method WHICH(Mu \SELF:) {
        SELF.DEFINITE ?? ObjAt.new(SELF.^name ~ '|' ~ SELF.WHERE) !! ValueObjAt.new(SELF.^name ~ '|U' ~ SELF.WHERE)
    }
    multi method isa(Mu \SELF: Mu \type) {
        return so SELF.^isa(type.WHAT) unless type.DEFINITE && type ~~ Str;
        return True if .^name eq type for SELF.^mro;
        False
    }
    method can(Mu \SELF: $name) { SELF.^can($name) }
    method Capture(Mu \SELF:) {
        my %named;
        for SELF.^attributes.reverse -> $attribute {
            my $name := $attribute.name.substr(2);
            %named{$name} := SELF."$name"() if $attribute.has_accessor;
        }
        \(|%named)
    }
    multi method DUMP(Mu:U \SELF:) { SELF.raku }
    method take(Mu \SELF:) { take SELF }
    multi method WALK(Mu \SELF: $method?, :$name = $method, :$include, :$omit, :$roles, :$methods = True, :$submethods = True, *%order) {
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
    method WHY(Mu \SELF:) { __why(SELF) }
    method set_why(Mu \SELF: \why) { SELF.DEFINITE ?? __documentation(SELF, why) !! SELF.^set_why(why) }
    method rakuseen(Mu \SELF: $, &show) { __showing SELF, 'my \\', &show }
    method perlseen(Mu \SELF: $, &show) { __showing SELF, 'my \\', &show }
    method gistseen(Mu \SELF: $, &show) { __showing SELF, '\\', &show }
    multi method Int(Mu \SELF:) {
        X::Multi::NoMatch.new(engine-message => "Cannot resolve caller Int({SELF.^name}:D: ); it has no Int method").throw if SELF.DEFINITE;
        SELF.Mu::Numeric
    }
    method iterator(Mu \SELF:) { (SELF,).iterator }
}

sub __name-before(Mu \variable) { my \name = __container-name(variable); name.chars > 1 && name ne '$_' ?? name ~ ' ' !! '' }

sub __why(Mu \thing) {
    return thing.HOW.can('WHY') ?? thing.^WHY !! Nil unless thing ~~ Code:D | Attribute:D | Parameter:D;
    __documentation(thing) // (__commented(thing) andthen __documentation(thing, $_)) // Nil
}

sub __commented(Mu \thing) {
    my \sides = __comments(thing) // return Nil;
    Pod::Block::Declarator.new(WHEREFORE => thing, leading => sides[0], trailing => sides[1])
}
