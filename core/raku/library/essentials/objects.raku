# What every object can do, and Nil, containers and mixins.

class Nil is Cool {
    from 'Any', <
        ASSIGN-KEY* ASSIGN-POS* BIND-KEY* BIND-POS* Bag* BagHash* Mix* MixHash* Set* SetHash* append* iterator*
        prepend* push* unshift*
    >;
    from 'Cool', <Int* chop* chrs* codes* comb* indent* indices* subst* substr-rw* trans* wordcase*>;
    from 'strings::FUNCTIONS', <chars* chomp* flip* lc* lines* ords* tc* tclc* uc* words*>;
    from 'substrings::METHODS', <contains* ends-with* starts-with* substr-eq*>;
    from 'substrings::FUNCTIONS', <index* rindex* substr*>;
    from 'Mu', <raku*>;
    from 'object::METHODS', <sink>;
    lacking <STORE>;

    multi method new(|) { Nil }
    multi method gist() { 'Nil' }
    multi method Str() { warn 'Use of Nil in string context'; '' }
    method Numeric() { warn 'Use of Nil in numeric context'; 0 }
    method FALLBACK(|) { Nil }
    method AT-POS(|) { Nil }
    method AT-KEY(|) { Nil }
}

class ObjAt {
    has str $!value is built;

    method new($text) { self.bless(value => ~$text) }
    multi method gist(ObjAt:D:) { $!value }
    multi method raku(ObjAt:D:) { self.^name ~ '.new(' ~ $!value.raku ~ ')' }
    multi method WHICH(ObjAt:D:) { ValueObjAt.new(self.^name ~ '|' ~ $!value) }
    multi method Str(ObjAt:D:) { $!value }
}

class Proxy {
    describes <Mu &!FETCH Mu &!STORE>;
    lacking <FETCH STORE>;
    foreign <new FETCH STORE>;

    method new(:&FETCH!, :&STORE!) is raw { __proxy(self, &FETCH, &STORE) }
}

class Scalar {
    describes <Mu $!descriptor Mu $!value>;
    from 'object::SCALAR_METHODS', <of* default name>;
    from 'Mu', <WHICH*>;
    from 'object::METHODS', <new>;
    lacking <instantiate_generic is_generic>;
    foreign <instantiate_generic is_generic>;
    unlisted <gist raku Str>;

    method gist(Scalar:D:) { __contained(self).raku }
    method raku(Scalar:D:) { __contained(self).raku }
    method Str(Scalar:D:) { __contained(self).Str }
    method dynamic(Scalar:D:) { __has-dynamic-name(self) }
}

class ValueObjAt is ObjAt { }

class Variable {
    has str $.name;
    describes <str $!scope>;
    has $.var is built(:bind);
    describes <Mu $!block Mu $!slash Mu $!implicit-lexical-usage>;
    lacking <block implicit-lexical-usage native scope slash throw willdo>;

    method var() is raw { $!var }
}

# The default `$*OUT` and `$*ERR`.
class IO::Handle is unimplemented {
    describes <
        Mu $!path Mu $!PIO Mu $!mode Mu $!chomp Mu $!nl-in Str:D $!nl-out Str $!encoding Encoding::Decoder
        $!decoder Encoding::Encoder $!encoder int $!out-buffer
    >;
    lacking <
        DESTROY EOF IO READ Str* Supply* TWEAK WRITE chomp close comb do-not-close-automatically encoding* eof
        flush get getc gist* lines* lock native-descriptor nl-in nl-out open opened out-buffer path print*
        print-nl printf put* read readchars say* seek* slurp slurp-rest* split spurt* t tell unlock words* write
    >;
}

# `$*OUT` and `$*ERR`.
class __Stream is IO::Handle {
    has $.is-error;

    method print(**@values) { __write(@values.map(*.Str).join, $!is-error) }
    method put(**@values) { self.print(|@values, "\n") }
    method say(**@values) { self.put(@values.map(*.gist).join) }
    method flush() { True }
    method printf(|arguments) { self.print(sprintf(|arguments)) }
    method t() { False }
}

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

package __GLOBAL { BEGIN __GLOBAL.^set_name('GLOBAL') }
sub defined(Mu \value) { value.defined }
sub so(Mu \value) { ?value }
sub not(Mu \value) { !value }
sub prefix:<?>(Mu \value) { value ?? True !! False }
sub prefix:<so>(Mu \value) { ?value }
sub prefix:<not>(Mu \value) { !value }

sub dd(**@values is raw) {
    note(.VAR ~~ Scalar && .VAR.name ?? "{.VAR.name} = {.raku}" !! .raku) for @values;
}

sub gist(Mu \value) { value.gist }
sub item(**@values is raw) { (@values.elems == 1 ?? @values[0] !! @values).item }
sub infix:<=>(Mu \container, Mu \value) is raw { __store(container, value) }
# In the operator's own body, `=` would be a call of it.
sub __store(Mu \container, Mu \value) is raw { container = value }
multi __container-does(Variable:D $variable, Mu \role) { $variable.var.VAR does role }
multi __container-does(Attribute:D $attribute, Mu \role) { $attribute.container.VAR does role }
multi __container-does(Mu $, Mu $) { __not-supported("'does' as a trait of a routine or a parameter") }
sub __variable($name, Mu \container) { Variable.new(:$name, var => container) }

sub __with-dimensions(Mu \target, $count) is raw { target.DEFINITE && target !~~ List ?? __gathering-indexes(target, $count) !! target }

# `temp` and `let`.
sub __save(@saved, Mu \container, $only-on-failure) is raw {
    @saved.push: (container, container.VAR ~~ Scalar ?? container.self !! container.clone, $only-on-failure);
    container
}

sub __restore(Mu \result, @saved) {
    for @saved.reverse -> \entry {
        if entry.elems == 2 { entry[1](result) }
        elsif !(entry[2] && result.defined) { __store(entry[0], entry[1]) }
    }
}

sub __on-leaving(@saved, Mu \variable, &code, $phaser) {
    @saved.push: ($phaser, -> Mu \result { code(variable) if $phaser eq 'leave' || result.defined == ($phaser eq 'keep') })
}

sub __initialize(Mu \container, Mu \value) is raw { container.STORE(value, :INITIALIZE); container }
sub __build-all(Mu \object, \arguments) { object.BUILDALL(arguments.list, arguments.hash.Hash) }

sub infix:<does>(Mu \target, Mu \role, **@more is raw, *%initial) is raw {
    X::Does::TypeObject.new(type => target, engine-message => "Cannot use 'does' operator on a type object {target.^name}.").throw unless target.DEFINITE;
    my \mixed = __mix(target, role, @more, %initial);
    # A plain number or string is replaced by a copy, since it has no class of its own to change.
    mixed =:= target.self ?? target !! target.VAR ~~ Scalar ?? (target = mixed) !! mixed
}

sub infix:<but>(Mu \target, Mu \role, **@more is raw, *%initial) { __mix(target.DEFINITE ?? target.clone !! target, role, @more, %initial) }

sub __mix(Mu \target, Mu \role, @more, %initial) {
    return __mix-in(target, (role, |@more).map({ .DEFINITE ?? __value-role($_) !! $_ })) if @more;
    return __mix-in(target, (role.WHAT,), role(%initial<value>)) if %initial && role.HOW ~~ Metamodel::EnumHOW;
    return __mix-in(target, (role.WHAT,), %initial<value>) if %initial;
    return __mix-in(target, (role,)) unless role.DEFINITE;
    state $values-mixed = 0;
    return __mix-sharing(target, role) if ++$values-mixed > 1000 && target.DEFINITE;
    __mix-in(target, (__value-role(role),))
}

sub __value-role(Mu \value) {
    my \role = Metamodel::ParametricRoleHOW.new_type;
    __give-method(role, value.^name, anon method () { value });
    role.^compose
}

sub __whence-arguments(Mu \given) { given ~~ Pair ?? (given,).Capture !! given ~~ List | Map ?? given.Capture !! \(given) }
sub __give-method(Mu \role, $name, &code) { role.^add_method($name, __declared-by(__named($name, &code), role)) }
sub __named($name, &code) { &code.set_name($name); &code }

# What calling a type object does, if it has no CALL-ME.
sub __call-type(Mu \type, |arguments) {
    my \values = arguments.list;
    return Metamodel::CoercionHOW.new_type(type, values ?? values[0] !! Any) if values.elems == 0 || values.elems == 1 && !values[0].DEFINITE && !(values[0] ~~ type);
    return type.CALL-ME(|arguments) if type.HOW ~~ Metamodel::RolePunning && type.^pun.^lookup('CALL-ME');
    __coerce(type, values.elems == 1 ?? values[0] !! values)
}

sub __call-all(Mu \invocant, $name, |arguments) {
    my @results;
    for invocant.can($name) -> &method { @results.push: __call-found(invocant, $name, &method, |arguments) }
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

sub __stream($is-error) { my \stream = __Stream.new(:$is-error); __Stream.^set_name('IO::Handle'); stream }
constant $__OUT = __stream(False);
constant $__ERR = __stream(True);

package __PROCESS { BEGIN __PROCESS.^set_name('PROCESS') }
constant %__ENV = {};
constant @__ARGS = [];

# The names of the variables that are declared `is dynamic`.
constant __DYNAMIC = {};

sub __is-dynamic(\variable, $) { __DYNAMIC{variable.name} = True }
sub __has-dynamic-name(\container) { container.name.substr(1).starts-with('*') || __DYNAMIC{container.name}:exists }

sub __run-main(&main) {
    __not-supported('command-line arguments for MAIN, and its usage message') if @*ARGS || !&main.cando(\());
    main()
}
