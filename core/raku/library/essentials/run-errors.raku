# The exceptions that the engine throws while a program runs.

class X::AdHoc is Exception {
    has $.payload = 'Unexplained error';
    lacking <TWEAK from-slurpy>;

    method message() { $!payload.Str }
    method Numeric() { $!payload.Numeric }
}

class X::Assignment::RO is Exception {
    has Mu $.value;
    has $!__typename;
    from '__Told', <message>;

    method typename() { $!__typename // $!value.^name }
}

class X::Attribute::Required does X::MOP {
    has $.name;
    has $.why;
    from '__Told', <message>;
}

class X::Attribute::Undeclared is X::Undeclared {
    has $.package-kind;
    has $.package-name;
    from '__Told', <message>;
}

class X::Bind is Exception {
    has $.target;
    from '__Told', <message>;
}

class X::Cannot::Empty is Exception {
    has $.action;
    has $.what;

    method message() { "Cannot $!action from an empty $!what" }
}

class X::Cannot::Lazy is Exception {
    has $.action;
    has $.what;
    method message() { "Cannot $.action a lazy list" ~ ($.what ?? " onto a $.what" !! '') }
}

class X::Constructor::Positional is Exception {
    has $.type;
    from '__Told', <message>;
}

role X::Control is Exception {
    lacking <throw>;
    unlisted <throw>;
}

class X::ControlFlow is Exception {
    has $.illegal;
    has $.enclosing;
    has $.backtrace;
    from '__Told', <message>;
}

class X::ControlFlow::Return is X::ControlFlow {
    has Bool $.out-of-dynamic-scope;
    from '__Told', <message>;
    lacking <BUILD enclosing illegal>;
}

class X::Does::TypeObject is Exception {
    has Mu $.type;
    has %.nameds;
    from '__Told', <message>;
}

class X::Dynamic::NotFound is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Inheritance::NotComposed does X::MOP {
    has $.child-name;
    has $.parent-name;
    from '__Told', <message>;
}

class X::Method::InvalidQualifier is Exception {
    has $.method;
    has $.invocant;
    has $.qualifier-type;
    from '__Told', <message>;
}

class X::Method::NotFound is Exception {
    has $.invocant;
    has $.method;
    has $.typename;
    has Bool $.private;
    has $.addendum;
    has @!suggestions;
    has @!tips;
    has $!message;
    has $.in-class-call;
    has $.containerized;
    lacking <of-type suggestions tips>;

    method message() { callsame() // "No such method '$!method' for invocant of type '$!typename'" }
}

class X::Mixin::NotComposable is Exception {
    has $.target;
    has $.rolish;
    from '__Told', <message>;
}

class X::NYI is Exception {
    has $.feature;
    has $.did-you-mean;
    has $.workaround;

    method message() { callsame() // "$!feature not yet implemented. Sorry." }
}

class X::NoDispatcher is Exception {
    has $.redispatcher;
    from '__Told', <message>;
}

class X::OutOfRange is Exception {
    has $.what = 'Argument';
    has $.got = '<unknown>';
    has $.range = '<unknown>';
    has $.comment;

    method message() { Exception.^lookup('message')(self) // "$!what out of range. Is: {$!got.gist}, should be in {$!range.gist}" ~ ("; $_" with $!comment) }
}

class X::Role::Initialization is Exception {
    has $.role;
    from '__Told', <message>;
}

class X::Seq::Consumed is Exception {
    has $.kind;
    from '__Told', <message>;
}

class X::Sequence::Deduction is Exception {
    has $.from;
    method message() { "Unable to deduce arithmetic or geometric sequence from: $.from" }
}

class X::StubCode is Exception { has $.message = 'Stub code executed' }

class X::TypeCheck is Exception {
    has $.operation;
    has Mu $.got;
    has Mu $.expected;
    lacking <complainee-message expectedn explain gotn priors>;

    method message() { callsame() // "Type check failed in $!operation; expected {$!expected.^name} but got {$!got.^name} ({$!got.raku})" }
}

class X::TypeCheck::Assignment is X::TypeCheck {
    has $.desc;
    has $.symbol;
    from '__Told', <message>;

    method operation() { 'assignment' }
}

class X::TypeCheck::Binding is X::TypeCheck {
    has $.symbol;
    from '__Told', <message>;

    method operation() { 'binding' }
}

class X::TypeCheck::Return is X::TypeCheck {
    from '__Told', <message>;

    method operation() { 'returning' }
}

class X::Hash::Store::OddNumber is Exception {
    has $.found;
    has $.last;
    from '__Told', <message>;
}

class X::Range::InvalidArg is Exception {
    has $.got;
    from '__Told', <message>;
}

class X::Immutable is Exception {
    has $.typename;
    has $.method;
    method message() { "Cannot call '$.method' on an immutable '$.typename'" }
}

class X::Match::Bool is Exception {
    has $.type;
    method message() { "A Bool cannot be the matcher of '$.type'; to test each element, write a block" }
}

class X::HyperOp::NonDWIM is Exception {
    has $.operator;
    has $.left-elems;
    has $.right-elems;
    has $.recursing;

    method message() { "The lists of a hyper operator differ in length: $.left-elems and $.right-elems elements" }
}

class X::Coerce is Exception {
    has $.target-type;
    has $.from-type;
    from '__Told', <message>;
}

class X::Coerce::Impossible is X::Coerce {
    has $.hint;
    from '__Told', <message>;
}

class X::Enum::NoValue is Exception {
    has $.type;
    has $.value;
    from '__Told', <message>;
}

class X::Inheritance::SelfInherit is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Inheritance::UnknownParent is Exception {
    has $.child;
    has $.parent;
    has @.suggestions is rw;
    from '__Told', <message>;
}

class X::Method::Duplicate is Exception {
    has $.method-type;
    has $.method;
    has $.typename;
    from '__Told', <message>;
}

class X::Multi::Ambiguous is Exception {
    has $.dispatcher;
    has @.ambiguous;
    has $.capture;
    from '__Told', <message>;
}

class X::Multi::NoMatch is Exception {
    has $.dispatcher;
    has $.capture;
    from '__Told', <message>;
}

class X::NoSuchSymbol is Exception {
    has $.symbol;
    from '__Told', <message>;
}

class X::NotParametric is Exception {
    has $.type;
    from '__Told', <message>;
}

class X::Parameter::InvalidConcreteness is Exception {
    has $.expected;
    has $.got;
    has $.routine;
    has $.param;
    has Bool $.should-be-concrete;
    has Bool $.param-is-invocant;
    from '__Told', <message>;
}

class X::Parameter::RW is Exception {
    has $.got;
    has $.symbol;
    from '__Told', <message>;
}

class X::Routine::Unwrap is Exception { from '__Told', <message> }

class X::SecurityPolicy::Eval is X::SecurityPolicy {
    has $.payload = "EVAL is a very dangerous function!!!";
    from 'Mu', <Numeric>;
    from '__Told', <message>;
    lacking <from-slurpy>;
}

class X::TypeCheck::Argument is X::TypeCheck {
    has $.protoguilt;
    has @.arguments;
    has $.objname;
    has $.signature;
    from '__Told', <message>;
}

class X::TypeCheck::Binding::Parameter is X::TypeCheck::Binding {
    has Parameter $.parameter;
    has Bool $.constraint;
    has Str $.what;
    from '__Told', <message>;
    lacking <expectedn explain gotn>;
}

class X::Role::Instantiation is Exception does X::Wrapper {
    has $.role;
    from '__Told', <message>;
}

class X::Role::Parametric::NoSuchCandidate is Exception {
    has $.role;
    has $.hint;
    from '__Told', <message>;
}

role X::RoleApplier is Exception { has $.target }

class X::Role::Attribute::Conflicts does X::Role::Attribute {
    has $.from1;
    has $.from2;
    from '__Told', <message>;
}

class X::Role::Attribute::Exists does X::Role::Attribute {
    from '__Told', <message>;
}

class X::Role::Unimplemented::Multi does X::RoleApplier does X::RoleApplier::Method {
    from '__Told', <message>;
}

class X::Role::Unresolved does X::RoleApplier does X::RoleApplier::Method {
    lacking <must-be-resolved>;
}

class X::Role::Unresolved::Method is X::Role::Unresolved { from '__Told', <message> }
class X::Role::Unresolved::Multi is X::Role::Unresolved { from '__Told', <message> }
class X::Role::Unresolved::Private is X::Role::Unresolved { from '__Told', <message> }

class X::Bind::Rebind is X::Bind {
    has $.is-type;
    has $.target;
    from '__Told', <message>;
}

role X::MOP is Exception { }

class X::Symbol::Kind is Exception {
    has $.symbol;
    has $.package;
    has $.kind;
    from '__Told', <message>;
}

role X::Role::Attribute does X::RoleApplier { has $.attribute }

role X::RoleApplier::Method { has $.method }

role X::Wrapper {
    has Mu $!exception is built(:bind);
    has $!ex-payload;
    has $!is-raku-exception;

    method exception() { $!exception }
    method !is-raku-exception() { True }
    method !exception-name-message() { ' with ' ~ $!exception.^name }
    method !wrappee-message(:$concise, :$details) {
        my $text = $concise ?? $!exception.message !! $!exception.gist;
        $details ?? "; exception details:\n\n" ~ $text.indent(4) !! $text
    }
}

class X::SecurityPolicy is Exception { }

class X::Trait::Unknown does X::Trait { from '__Told', <message> }

role X::Trait is Exception {
    has $.type;
    has $.subtype;
    has $.declaring;
}
