# What every object can do, and Nil, containers and mixins.

# A value that holds itself is given a name, by which it is shown the second time.
# `declarator` is what comes before that name, or the sigil of a variable.
sub __showing(Mu \value, \declarator, \show) {
    my \open = CALLERS::<%*OPEN-VALUES> // {};
    my %*OPEN-VALUES := open;
    my \has-sigil = declarator eq '@' || declarator eq '%';
    my \name = (has-sigil ?? declarator !! '') ~ value.^name ~ '_' ~ value.WHERE;
    my \key = declarator ~ name;
    return open{key} = name if open{key}:exists;
    open{key} = '';
    my \text = show.();
    return text unless open{key}:delete;
    (has-sigil ?? '((my ' ~ name ~ ')' !! '(' ~ declarator ~ name) ~ ' = ' ~ text ~ ')'
}

augment class Mu {
    method raku(Mu \SELF:) {
        return SELF.^name unless SELF.DEFINITE;
        __showing SELF, 'my \\', {
            my $parts := '';
            for SELF.^attributes -> $attribute {
                next unless $attribute.is_built;
                $parts := $parts ~ ($parts && ', ') ~ $attribute.name.substr(2) ~ ' => ' ~ $attribute.get_value(SELF).raku;
            }
            SELF.^name ~ '.new' ~ ($parts && "($parts)")
        }
    }
    method Str(Mu \SELF:) {
        return SELF.^name ~ '<' ~ SELF.WHERE ~ '>' if SELF.DEFINITE;
        warn "Use of uninitialized value of type {SELF.^name} in string context.";
        ''
    }
    method Numeric(Mu \SELF:) {
        X::Multi::NoMatch.new(engine-message => "Cannot resolve caller Numeric({SELF.^name}:D: ); it is not a number, and has no Numeric method").throw if SELF.DEFINITE;
        warn "Use of uninitialized value of type {SELF.^name} in numeric context";
        0
    }
    method Real(Mu \SELF:) { SELF.Numeric.Real }
    method WHICH(Mu \SELF:) {
        SELF.DEFINITE ?? ObjAt.new(SELF.^name ~ '|' ~ SELF.WHERE) !! ValueObjAt.new(SELF.^name ~ '|U' ~ SELF.WHERE)
    }
    method isa(Mu \SELF: Mu \type) {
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
    method DUMP(Mu:U \SELF:) { SELF.raku }
    method take(Mu \SELF:) { take SELF }
}

class ObjAt {
    has $.Str;
    method new($text) { self.bless(Str => ~$text) }
    method gist(ObjAt:D:) { $!Str }
    method raku(ObjAt:D:) { self.^name ~ '.new(' ~ $!Str.raku ~ ')' }
    method WHICH(ObjAt:D:) { ValueObjAt.new(self.^name ~ '|' ~ $!Str) }
}

class ValueObjAt is ObjAt { }

package __GLOBAL { BEGIN __GLOBAL.^set_name('GLOBAL') }

sub defined(Mu \value) { value.defined }
sub so(Mu \value) { ?value }
sub not(Mu \value) { !value }
sub prefix:<so>(Mu \value) { ?value }
sub prefix:<not>(Mu \value) { !value }
sub dd(**@values is raw) {
    note(.VAR ~~ Scalar && .VAR.name ?? "{.VAR.name} = {.raku}" !! .raku) for @values;
}
sub gist(Mu \value) { value.gist }
sub item(Mu \value) { value.item }
sub infix:<=>(Mu \container, Mu \value) is raw { container = value }

augment class Nil {
    method new(|) { Nil }
    method gist() { 'Nil' }
    method Str() { warn 'Use of Nil in string context'; '' }
    method Numeric() { warn 'Use of Nil in numeric context'; 0 }
    method FALLBACK(|) { Nil }
    method AT-POS(|) { Nil }
    method AT-KEY(|) { Nil }
}

augment class Scalar {
    method gist(Scalar:D:) { __contained(self).raku }
    method raku(Scalar:D:) { __contained(self).raku }
    method Str(Scalar:D:) { __contained(self).Str }
    method dynamic(Scalar:D:) { self.name.substr(1).starts-with('*') }
}

augment class Proxy {
    method new(:&FETCH!, :&STORE!) is raw { __proxy(&FETCH, &STORE) }
}

class Variable {
    has $.name;
    has $.var is built(:bind);
    method var() is raw { $!var }
}

multi __container-does(Variable:D $variable, Mu \role) { $variable.var.VAR does role }
multi __container-does(Attribute:D $attribute, Mu \role) { $attribute.container.VAR does role }
multi __container-does(Mu $, Mu $) { __not-supported("'does' as a trait of a routine or a parameter") }

sub __variable($name, Mu \container) { Variable.new(:$name, var => container) }

# `temp` and `let`.
sub __save(@saved, Mu \container, $only-on-failure) is raw {
    @saved.push: (container, container.VAR ~~ Scalar ?? container.self !! container.clone, $only-on-failure);
    container
}

sub __restore(Mu \result, @saved) {
    for @saved.reverse -> \entry { entry[0] = entry[1] unless entry[2] && result.defined }
}

sub infix:<does>(Mu \target, Mu \role, *%initial) is raw {
    X::Does::TypeObject.new(type => target, engine-message => "Cannot use 'does' operator on a type object {target.^name}.").throw unless target.DEFINITE;
    my \mixed = __mix(target, role, %initial);
    # A plain number or string is replaced by a copy, since it has no class of its own to change.
    mixed =:= target.self ?? target !! target.VAR ~~ Scalar ?? (target = mixed) !! mixed
}

sub infix:<but>(Mu \target, Mu \role, *%initial) { __mix(target.DEFINITE ?? target.clone !! target, role, %initial) }

sub __mix(Mu \target, Mu \role, %initial) {
    return __mix-in(target, (role.WHAT,), role(%initial<value>)) if %initial && role.HOW ~~ Metamodel::EnumHOW;
    return __mix-in(target, (role.WHAT,), %initial<value>) if %initial;
    return __mix-in(target, (role,)) unless role.DEFINITE;
    __mix-in(target, role.WHAT =:= List ?? role.map({ .DEFINITE ?? __value-role($_) !! $_ }) !! (__value-role(role),))
}

sub __value-role(Mu \value) {
    my \role = Metamodel::ParametricRoleHOW.new_type;
    role.^add_method(value.^name, __named(value.^name, anon method () { value }));
    role.^compose
}

sub __whence-arguments(Mu \given) { given ~~ Pair ?? (given,).Capture !! given ~~ List | Map ?? given.Capture !! \(given) }

sub __named($name, &code) { &code.set_name($name); &code }

# What calling a type object does, if it has no CALL-ME.
sub __call-type(Mu \type, |arguments) {
    my \values = arguments.list;
    return Metamodel::CoercionHOW.new_type(type, values ?? values[0] !! Any) if values.elems == 0 || values.elems == 1 && !values[0].DEFINITE && !(values[0] ~~ type);
    __coerce(type, values.elems == 1 ?? values[0] !! values)
}

sub __call-all(Mu \invocant, $name, |arguments) {
    my @results;
    for invocant.can($name) -> &method { @results.push: method(invocant, |arguments) }
    @results.List
}

sub __call-at-least-one(Mu \invocant, $name, |arguments) {
    invocant.can($name) ?? __call-all(invocant, $name, |arguments) !! invocant."$name"(|arguments)
}

sub __zipping(&operator) { -> |lists { __zip-with(&operator, |lists) } }
sub __crossing(&operator) { -> |lists { __cross-with(&operator, |lists) } }
sub __hypering(&operator, $stretch-left, $stretch-right) {
    -> \left, \right { __hyper(&operator, left, right, $stretch-left, $stretch-right) }
}

# The default `$*OUT` and `$*ERR`.
class __Stream {
    has $.is-error;
    method print(**@values) { __write(@values.map(*.Str).join, $!is-error) }
    method put(**@values) { self.print(|@values, "\n") }
    method say(**@values) { self.put(@values.map(*.gist).join) }
    method flush() { True }
}

constant $__OUT = __Stream.new(:!is-error);
constant $__ERR = __Stream.new(:is-error);
