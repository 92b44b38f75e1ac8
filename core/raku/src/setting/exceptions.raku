# Exceptions and Failure. When the engine throws one it supplies the message.

augment class Exception {
    method new(:$engine-message, *%_) {
        my \exception = self.bless(|%_);
        Exception.^get_attribute_for_usage('$!engine-message').set_value(exception, $_) with $engine-message;
        exception
    }
    method message() { $!engine-message // Nil }
    method Str(Exception:D:) { ~(self.message // "Something went wrong in ({self.^name})") }
    method gist(Exception:D:) { ~(self.message // "Died with {self.^name}") }
    method die(Exception:D:) { self.throw }
    method Failure(Exception:D:) { __failure(self) }
}

augment class Failure {
    method new(|arguments) { __failure(__exception(|arguments)) }
    method exception(Failure:D:) { $!exception }
    method handled(Failure:D:) is rw { $!handled //= False }
    method defined(Failure:D:) { $!handled = True; False }
    method Bool(Failure:D:) { $!handled = True; False }
    method self(Failure:D:) { $!handled ?? self !! $!exception.throw }
    method sink(Failure:D:) { $!exception.throw unless $!handled; Nil }
    method gist() { self.DEFINITE ?? $!handled ?? '(HANDLED) ' ~ $!exception.message !! $!exception.throw !! '(Failure)' }
    method raku(Failure:D:) { 'Failure.new(exception => ' ~ $!exception.raku ~ ')' }
    method Str(Failure:D:) { $!exception.throw }
    method Numeric(Failure:D:) { $!exception.throw }
    method Int(Failure:D:) { $!exception.throw }
    method list(Failure:D:) { $!exception.throw }
    method elems(Failure:D:) { $!exception.throw }
    method AT-POS(Failure:D: |) { self }
    method AT-KEY(Failure:D: |) { self }
    method CALL-ME(Failure:D: |) { $!exception.throw }
    method FALLBACK(Failure:D: |) { $!exception.throw }
}

sub __stub($message) { X::StubCode.new(engine-message => $message) }
sub __warning($message) { CX::Warn.new(engine-message => $message) }

class X::AdHoc is Exception {
    has $.payload = 'Unexplained error';
    method message() { $!payload.Str }
    method Numeric() { $!payload.Numeric }
}

class X::NYI is Exception {
    has $.feature;
    method message() { callsame() // "$!feature not yet implemented. Sorry." }
}

class X::OutOfRange is Exception {
    has $.what = 'Argument';
    has $.got = '<unknown>';
    has $.range = '<unknown>';
    has $.comment;
    method message() { Exception.^lookup('message')(self) // "$!what out of range. Is: {$!got.gist}, should be in {$!range.gist}" ~ ("; $_" with $!comment) }
}

role X::Control is Exception { }
class CX::Warn does X::Control { }

class X::Assignment::RO is Exception { has ($.value, $.typename) }
class X::Attribute::Required is Exception { has ($.name, $.why) }
class X::Cannot::Empty is Exception { has ($.action, $.what) }
class X::Cannot::Lazy is Exception {
    has ($.action, $.what);
    method message() { "Cannot $.action a lazy list" ~ ($.what ?? " onto a $.what" !! '') }
}
class X::Hash::Store::OddNumber is Exception { has ($.found, $.last) }
class X::Range::InvalidArg is Exception { has $.got }
class X::Immutable is Exception {
    has ($.typename, $.method);
    method message() { "Cannot call '$.method' on an immutable '$.typename'" }
}
class X::Match::Bool is Exception {
    has $.type;
    method message() { "A Bool cannot be the matcher of '$.type'; to test each element, write a block" }
}
class X::HyperOp::NonDWIM is Exception {
    has ($.operator, $.left-elems, $.right-elems);
    method message() { "The lists of a hyper operator differ in length: $.left-elems and $.right-elems elements" }
}
class X::Sequence::Deduction is Exception {
    has $.from;
    method message() { "Unable to deduce arithmetic or geometric sequence from: $.from" }
}
class X::Coerce is Exception { has ($.target-type, $.from-type) }
class X::Coerce::Impossible is X::Coerce { has $.hint }
class X::Constructor::Positional is Exception { has $.type }
class X::ControlFlow is Exception { has ($.illegal, $.enclosing) }
class X::ControlFlow::Return is X::ControlFlow { }
class X::Does::TypeObject is Exception { has Mu $.type }
class X::Dynamic::NotFound is Exception { has $.name }
class X::Enum::NoValue is Exception { has ($.type, $.value) }
class X::Inheritance::NotComposed is Exception { has ($.child-name, $.parent-name) }
class X::Inheritance::SelfInherit is Exception { has $.name }
class X::Inheritance::UnknownParent is Exception { has ($.child, $.parent) }
class X::Method::Duplicate is Exception { has ($.method, $.method-type, $.typename) }
class X::Method::InvalidQualifier is Exception { has ($.method, $.invocant, $.qualifier-type) }
class X::Mixin::NotComposable is Exception { has ($.target, $.rolish) }
class X::Multi::Ambiguous is Exception { has ($.dispatcher, @.ambiguous, $.capture) }
class X::Multi::NoMatch is Exception { has ($.dispatcher, $.capture) }
class X::NoDispatcher is Exception { has $.redispatcher }
class X::NoSuchSymbol is Exception { has $.symbol }
class X::NotParametric is Exception { has $.type }
class X::Parameter::InvalidConcreteness is Exception { has ($.expected, $.got, $.routine, $.param, $.should-be-concrete, $.param-is-invocant) }
class X::Parameter::RW is Exception { has ($.got, $.symbol) }
class X::Routine::Unwrap is Exception { }
class X::SecurityPolicy::Eval is Exception { }
class X::Seq::Consumed is Exception { }
class X::StubCode is Exception { }

class X::Method::NotFound is Exception {
    has ($.method, $.typename, $.invocant, $.private);
    method message() { callsame() // "No such method '$!method' for invocant of type '$!typename'" }
}

class X::TypeCheck is Exception {
    has ($.operation, Mu $.got, Mu $.expected);
    method message() { callsame() // "Type check failed in $!operation; expected {$!expected.^name} but got {$!got.^name} ({$!got.raku})" }
}
class X::TypeCheck::Argument is X::TypeCheck { has $.objname }
class X::TypeCheck::Assignment is X::TypeCheck { has $.symbol }
class X::TypeCheck::Attribute::Default is X::TypeCheck { has $.name }
class X::TypeCheck::Binding is X::TypeCheck { has $.symbol }
class X::TypeCheck::Binding::Parameter is X::TypeCheck::Binding { has ($.parameter, $.constraint) }
class X::TypeCheck::Return is X::TypeCheck { }

class X::Role::Initialization is Exception { has $.role }
class X::Role::Instantiation is Exception { has ($.role, $.exception) }
class X::Role::Parametric::NoSuchCandidate is Exception { has ($.role, $.hint) }
role X::RoleApplier is Exception { has $.target }
class X::Role::Attribute::Conflicts does X::RoleApplier { has $.attribute }
class X::Role::Attribute::Exists does X::RoleApplier { has $.attribute }
class X::Role::Unimplemented::Multi does X::RoleApplier { has $.method }
class X::Role::Unresolved does X::RoleApplier { has $.method }
class X::Role::Unresolved::Method is X::Role::Unresolved { }
class X::Role::Unresolved::Multi is X::Role::Unresolved { }
class X::Role::Unresolved::Private is X::Role::Unresolved { }

# Errors at compile time, which a program sees through EVAL.
role X::Comp is Exception { }
role X::Syntax does X::Comp { }
class X::Anon::Multi does X::Comp { }
class X::Attribute::NoPackage does X::Comp { has $.name }
class X::Attribute::Package does X::Comp { has ($.name, $.package-kind) }
class X::Augment::NoSuchType does X::Comp { has ($.package, $.package-kind) }
class X::Bind is Exception { }
class X::Bind::Rebind is X::Bind { has $.target }
class X::Comp::AdHoc is X::AdHoc does X::Comp { }
class X::Comp::Trait::Unknown does X::Comp { has ($.type, $.subtype, $.declaring) }
class X::Composition::NotComposable does X::Comp { has ($.target-name, $.composer) }
class X::Declaration::OurScopeInRole does X::Comp { has $.declaration }
class X::Inheritance::Unsupported does X::Comp { has ($.child-typename, $.parent) }
class X::InvalidType does X::Comp { has $.typename }
class X::Method::Private::Permission does X::Comp { has ($.method, $.source-package, $.calling-package) }
class X::Method::Private::Unqualified does X::Comp { has $.method }
class X::Obsolete does X::Comp { }
class X::Package::Stubbed does X::Comp { }
class X::Parameter::Default::TypeCheck does X::Comp { has ($.what, Mu $.got, Mu $.expected) }
class X::Parameter::InvalidType does X::Comp { has $.typename }
class X::Parameter::WrongOrder does X::Comp { has ($.parameter, $.misplaced, $.after) }
class X::Phaser::Multiple does X::Comp { has $.block }
class X::Placeholder::Block does X::Comp { has $.placeholder }
class X::Redeclaration does X::Comp { has ($.symbol, $.what) }
class X::Signature::Placeholder does X::Comp { }
class X::Undeclared does X::Comp { has ($.symbol, $.what) }
class X::Undeclared::Symbols does X::Comp { }
class X::Attribute::Undeclared is X::Undeclared { has ($.package-kind, $.package-name) }
class X::Syntax::Argument::MOPMacro does X::Syntax { has $.macro }
class X::Syntax::Augment::Adverb does X::Syntax { }
class X::Syntax::Augment::Illegal does X::Syntax { has $.package }
class X::Syntax::Augment::WithoutMonkeyTyping does X::Syntax { }
class X::Syntax::Confused does X::Syntax { }
class X::Syntax::Malformed does X::Syntax { }
class X::Syntax::Missing does X::Syntax { }
class X::Syntax::NonAssociative does X::Syntax { }
class X::Syntax::NoSelf does X::Syntax { has $.variable }
class X::Syntax::Self::WithoutObject does X::Syntax { }
class X::Syntax::Signature::InvocantNotAllowed does X::Syntax { }
class X::Syntax::Type::Adverb does X::Syntax { has $.adverb }
class X::Syntax::Variable::MissingInitializer does X::Syntax { has $.type }
class X::Syntax::Variable::Twigil does X::Syntax { has $.twigil }
class X::Syntax::Signature::InvocantMarker does X::Syntax { }
class X::Syntax::UnlessElse does X::Syntax { }
class X::Syntax::VirtualCall does X::Syntax { has $.call }
