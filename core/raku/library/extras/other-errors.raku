# Exceptions that only a program throws.

class CX::Done does X::Control { from '__Told', <message> }
class CX::Emit does X::Control { from '__Told', <message> }
class CX::Last does X::Control { from '__Told', <message> }
class CX::Next does X::Control { from '__Told', <message> }
class CX::Proceed does X::Control { from '__Told', <message> }
class CX::Redo does X::Control { from '__Told', <message> }
class CX::Return does X::Control { from '__Told', <message> }
class CX::Succeed does X::Control { from '__Told', <message> }
class CX::Take does X::Control { from '__Told', <message> }

class X::Anon::Augment does X::Comp {
    has $.package-kind;
    from '__Told', <message>;
}

class X::Bind::NativeType does X::Comp {
    has $.name;
    from '__Told', <message>;
}

class X::Bind::Slice is Exception {
    has $.type;
    from '__Told', <message>;
}

class X::Caller::NotDynamic is X::Symbol::Kind { lacking <new> }

class X::Channel::ReceiveOnClosed is Exception {
    has $.channel;
    from '__Told', <message>;
}

class X::Channel::SendOnClosed is Exception {
    has $.channel;
    from '__Told', <message>;
}

class X::DateTime::TimezoneClash does X::Temporal { from '__Told', <message> }

class X::Declaration::Scope does X::Comp {
    has $.scope;
    has $.declaration;
    from '__Told', <message>;
}

class X::Declaration::Scope::Multi is X::Declaration::Scope { from '__Told', <message> }

class X::Eval::NoSuchLang is Exception {
    has $.lang;
    from '__Told', <message>;
}

class X::Export::NameClash does X::Comp {
    has $.symbol;
    from '__Told', <message>;
}

role X::IO does X::OS { }

class X::IO::BinaryMode does X::IO {
    has $.trying;
    from '__Told', <message>;
}

class X::IO::Chdir does X::IO {
    has $.path;
    from '__Told', <message>;
}

class X::IO::Chmod does X::IO {
    has $.path;
    has $.mode;
    from '__Told', <message>;
}

class X::IO::Chown does X::IO {
    has $.path;
    has $.uid;
    has $.gid;
    from '__Told', <message>;
}

class X::IO::Copy does X::IO {
    has $.from;
    has $.to;
    from '__Told', <message>;
}

class X::IO::Cwd does X::IO { from '__Told', <message> }

class X::IO::Dir does X::IO {
    has $.path;
    from '__Told', <message>;
}

class X::IO::DoesNotExist does X::IO {
    has $.path;
    has $.trying;
    from '__Told', <message>;
}

class X::IO::Flush does X::IO { from '__Told', <message> }

class X::IO::Link does X::IO {
    has $.target;
    has $.name;
    from '__Told', <message>;
}

class X::IO::Lock does X::IO {
    has $.lock-type;
    from '__Told', <message>;
}

class X::IO::Mkdir does X::IO {
    has $.path;
    has $.mode;
    from '__Told', <message>;
}

class X::IO::Move does X::IO {
    has $.from;
    has $.to;
    from '__Told', <message>;
}

class X::IO::Rename does X::IO {
    has $.from;
    has $.to;
    from '__Told', <message>;
}

class X::IO::Rmdir does X::IO {
    has $.path;
    from '__Told', <message>;
}

class X::IO::Symlink does X::IO {
    has $.target;
    has $.name;
    from '__Told', <message>;
}

class X::IO::Unlink does X::IO {
    has $.path;
    from '__Told', <message>;
}

class X::Numeric::Real is X::Numeric::CannotConvert { }

role X::OS is Exception {
    has $.os-error;
    has $.error-code;
    from '__Told', <message>;
}

class X::Parameter::Default does X::Comp {
    has $.how;
    has $.parameter;
    from '__Told', <message>;
}

class X::Parameter::MultipleTypeConstraints does X::Comp {
    has $.parameter;
    from '__Told', <message>;
}

class X::Parameter::Placeholder does X::Comp {
    has $.type;
    has $.parameter;
    has $.right;
    from '__Told', <message>;
}

class X::Parameter::Twigil does X::Comp {
    has $.parameter;
    has $.twigil;
    from '__Told', <message>;
}

class X::Phaser::PrePost is Exception {
    has $.phaser = 'PRE';
    has $.condition;
    from '__Told', <message>;
}

class X::Placeholder::Mainline is X::Placeholder::Block { from '__Told', <message> }
role X::Pod { }
role X::Proc::Async is Exception { has Proc::Async $.proc }
class X::Proc::Async::AlreadyStarted does X::Proc::Async { from '__Told', <message> }

class X::Proc::Async::BindOrUse does X::Proc::Async {
    has $.handle;
    has $.use;
    from '__Told', <message>;
}

class X::Proc::Async::CharsOrBytes does X::Proc::Async {
    has $.handle;
    from '__Told', <message>;
}

class X::Proc::Async::MustBeStarted does X::Proc::Async {
    has $.method;
    from '__Told', <message>;
}

class X::Proc::Async::OpenForWriting does X::Proc::Async {
    has $.method;
    from '__Told', <message>;
}

class X::Proc::Async::TapBeforeSpawn does X::Proc::Async {
    has $.handle;
    from '__Told', <message>;
}

class X::Proc::Unsuccessful is Exception {
    has $.proc;
    from '__Told', <message>;
}

class X::Promise::CauseOnlyValidOnBroken is Exception {
    has $.promise;
    has $.status;
    from '__Told', <message>;
}

class X::Promise::Vowed is Exception {
    has $.promise;
    from '__Told', <message>;
}

class X::Scheduler::CueInNaNSeconds is Exception { from '__Told', <message> }

class X::Signature::NameClash does X::Comp {
    has $.name;
    from '__Told', <message>;
}

class X::Str::Match::x is Exception {
    has $.got;
    from '__Told', <message>;
}

class X::Syntax::Comment::Embedded does X::Syntax { from '__Told', <message> }

class X::Syntax::InfixInTermPosition does X::Syntax {
    has $.infix;
    from '__Told', <message>;
}

class X::Syntax::NegatedPair does X::Syntax {
    has $.key;
    from '__Told', <message>;
}

class X::Syntax::Number::RadixOutOfRange does X::Syntax {
    has $.radix;
    from '__Told', <message>;
}

class X::Syntax::P5 does X::Syntax { from '__Told', <message> }

class X::Syntax::Perl5Var does X::Syntax {
    has $.name;
    has $.identifier-name;
    from '__Told', <message>;
}

class X::Syntax::Regex::Adverb does X::Syntax {
    has $.adverb;
    has $.construct;
    from '__Told', <message>;
}

class X::Syntax::Regex::SolitaryQuantifier does X::Syntax { from '__Told', <message> }

class X::Syntax::Reserved does X::Syntax {
    has $.reserved;
    has $.instead = '';
    from '__Told', <message>;
}

class X::Syntax::Term::MissingInitializer does X::Syntax { from '__Told', <message> }
class X::Syntax::Variable::Match does X::Syntax { from '__Told', <message> }

class X::Syntax::Variable::Numeric does X::Syntax {
    has $.what = 'variable';
    from '__Told', <message>;
}

role X::Temporal is Exception { }

class X::Temporal::InvalidFormat does X::Temporal {
    has $.invalid-str;
    has $.target = 'Date';
    has $.format;
    from '__Told', <message>;
}

class X::TypeCheck::Splice is X::TypeCheck does X::Comp {
    has $.action;
    from '__Told', <message>;
}

class X::Adverb is Exception {
    has $.what is rw;
    has $.source is rw;
    has @.unexpected;
    has @.nogo;
    from '__Told', <message>;
}

class X::ArrayShapeMismatch is Exception {
    has $.action = "assign";
    has $.target-shape;
    has $.source-shape;
    from '__Told', <message>;
}

class X::Assignment::ArrayShapeMismatch is X::ArrayShapeMismatch { }

class X::Assignment::RO::Comp does X::Comp {
    has $.variable;
    from '__Told', <message>;
}

class X::Assignment::ToShaped is Exception {
    has $.shape;
    from '__Told', <message>;
}

class X::Attribute::Regex is X::Undeclared { from '__Told', <message> }

class X::Attribute::Scope::Package does X::Comp {
    has $.scope;
    has $.allowed;
    has $.disallowed;
    from '__Told', <message>;
}

role X::Await::Died {
    has $.await-backtrace;
    lacking <gist*>;
}

class X::Backslash::NonVariableDollar does X::Syntax { from '__Told', <message> }

class X::Backslash::UnrecognizedSequence does X::Syntax {
    has $.sequence;
    has $.suggestion;
    from '__Told', <message>;
}

role X::BadType {
    has $.type;
    from '__Told', <message>;
    method action() { ... }
}

class X::Bind::ZenSlice is X::Bind::Slice { from '__Told', <message> }

class X::Buf::AsStr is Exception {
    has $.object;
    has $.method;
    from '__Told', <message>;
}

class X::Buf::Pack is Exception {
    has $.directive;
    from '__Told', <message>;
}

class X::Buf::Pack::NonASCII is Exception {
    has $.char;
    from '__Told', <message>;
}

class X::Cannot::Capture is Exception {
    has $.what;
    from '__Told', <message>;
}

class X::Cannot::Map is Exception {
    has $.what = "(<unknown type>)";
    has $.using = "(<an unknown expression>)";
    has $.suggestion;
    from '__Told', <message>;
}

class X::Cannot::New is Exception {
    has $.class;
    from '__Told', <message>;
}

class X::Coerce::Role is X::Coerce does X::Wrapper { from '__Told', <message> }

class X::Comp::BeginTime does X::Comp {
    has str $.use-case;
    has $.exception;
    from '__Told', <message>;
    lacking <gist*>;
}

class X::Comp::FailGoal does X::Comp {
    has $.dba;
    has $.goal;
    has $.line-real;
    has $.filename-real;
    from '__Told', <message>;
    lacking <is-compile-time>;
}

class X::Comp::Group is Exception {
    has $.panic;
    has @.sorrows;
    has @.worries;
    from '__Told', <message>;
    lacking <TWEAK gist* is-compile-time>;
}

class X::Comp::NYI is X::NYI does X::Comp { }
class X::Comp::Trait::Invalid is X::Trait::Invalid does X::Comp { }
class X::Comp::Trait::NotOnNative is X::Trait::NotOnNative does X::Comp { }
class X::Comp::Trait::Scope is X::Trait::Scope does X::Comp { }
class X::Comp::TypeCheck is X::TypeCheck does X::Comp { }
class X::Comp::WheneverOutOfScope does X::Comp { from '__Told', <message> }

class X::CompUnit::UnsatisfiedDependency is Exception {
    has CompUnit::DependencySpecification $.specification;
    from '__Told', <message>;
}

class X::Constructor::BadType is Exception does X::BadType { lacking <action> }

class X::DateTime::InvalidDeltaUnit does X::Temporal {
    has $.unit;
    from '__Told', <message>;
}

class X::Delete is Exception {
    has $.target;
    from '__Told', <message>;
}

class X::Dynamic::Package does X::Comp {
    has $.symbol;
    from '__Told', <message>;
}

class X::Dynamic::Postdeclaration does X::Comp {
    has $.symbol;
    from '__Told', <message>;
}

role X::Encoding is Exception { }

class X::Encoding::AlreadyRegistered does X::Encoding {
    has $.name;
    from '__Told', <message>;
}

class X::Encoding::Unknown does X::Encoding {
    has $.name;
    from '__Told', <message>;
}

class X::Exhausted is Exception {
    has $.what;
    has $.reason;
    from '__Told', <message>;
}

class X::Experimental does X::Comp {
    has $.feature;
    has $.use;
    from '__Told', <message>;
}

class X::HyperOp::Infinite is Exception {
    has &.operator;
    has $.side;
    from '__Told', <message>;
}

role X::HyperRace::Died {
    has $.start-backtrace;
    lacking <gist*>;
}

class X::HyperWhatever::Multiple is Exception { from '__Told', <message> }
class X::IO::BinaryAndEncoding does X::IO { from '__Told', <message> }

class X::IO::Closed does X::IO {
    has $.trying;
    from '__Told', <message>;
}

class X::IO::Directory does X::IO {
    has $.path;
    has $.trying;
    has $.use;
    from '__Told', <message>;
}

class X::IO::NotAChild does X::IO {
    has $.path;
    has $.child;
    from '__Told', <message>;
}

class X::IO::NotAFile does X::IO {
    has $.path;
    has $.trying;
    from '__Told', <message>;
}

class X::IO::Null does X::IO { from '__Told', <message> }

class X::IO::Resolve does X::IO {
    has $.path;
    from '__Told', <message>;
}

class X::IO::Unknown does X::IO {
    has $.trying;
    from '__Told', <message>;
}

class X::Import::MissingSymbols is Exception {
    has $.from;
    has @.missing;
    from '__Told', <message>;
}

class X::Import::NoSuchTag is Exception {
    has $.source-package;
    has $.tag;
    from '__Told', <message>;
}

class X::Import::OnlystarProto does X::Comp {
    has @.symbols;
    has $.source-package-name;
    from '__Told', <message>;
}

class X::Import::Positional is Exception {
    has $.source-package;
    from '__Told', <message>;
}

class X::Import::Redeclaration does X::Comp {
    has @.symbols;
    has $.source-package-name;
    from '__Told', <message>;
}

class X::Invalid::ComputedValue is Exception {
    has $.method;
    has $.name;
    has $.value;
    has $.reason;
    from '__Told', <message>;
}

class X::Invalid::Value is Exception {
    has $.method;
    has $.name;
    has $.value;
    from '__Told', <message>;
}

class X::InvalidCodepoint is Exception {
    has $.code;
    from '__Told', <message>;
}

class X::InvalidTypeSmiley does X::Comp {
    has $.name;
    from '__Told', <message>;
}

class X::Ism::Unknown is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Item is Exception {
    has $.aggregate;
    has $.index;
    from '__Told', <message>;
}

class X::Language::IncompatRevisions is Exception {
    has $.type-a;
    has $.type-b;
    from '__Told', <message>;
}

class X::Language::ModRequired is Exception {
    has $.version;
    has $.modifier;
    from '__Told', <message>;
}

class X::Language::TooLate is Exception { from '__Told', <message> }

class X::Language::Unsupported is Exception {
    has $.version;
    from '__Told', <message>;
}

class X::LibEmpty does X::Comp { from '__Told', <message> }
class X::LibNone does X::Comp { from '__Told', <message> }

class X::Localizer::NoContainer is Exception {
    has $.localizer;
    from '__Told', <message>;
}

class X::Lock::Async::NotLocked is Exception { from '__Told', <message> }
class X::Lock::ConditionVariable::Duplicate is Exception { from '__Told', <message> }
class X::Lock::ConditionVariable::New is Exception { from '__Told', <message> }
class X::Lock::ConditionVariable::NoMutex is Exception { from '__Told', <message> }
class X::Lock::ConditionVariable::WrongThread is Exception { from '__Told', <message> }
class X::Lock::Unlock::NoMutex is Exception { from '__Told', <message> }
class X::Lock::Unlock::WrongThread is Exception { from '__Told', <message> }

class X::Make::MatchRequired is Exception {
    has $!got;
    from '__Told', <message>;
    lacking <got>;
}

class X::MultipleTypeSmiley does X::Comp { from '__Told', <message> }

class X::MustBeParametric is Exception {
    has $.type;
    from '__Told', <message>;
}

class X::NYI::Available is X::NYI {
    has @.available;
    from '__Told', <message>;
    lacking <available-str>;
}

class X::NYI::BigInt is Exception {
    has $.op;
    has $.big;
    has $.side = 'right';
    from '__Told', <message>;
}

class X::NoCoreRevision is Exception {
    has $.lang-rev;
    from '__Told', <message>;
}

role X::Nominalizable is Exception { has $.nominalizable }
class X::Nominalizable::NoKind does X::Nominalizable { from '__Told', <message> }

class X::Nominalizable::NoWrappee does X::Nominalizable {
    has %.kinds;
    from '__Told', <message>;
}

class X::NotEnoughDimensions is Exception {
    has $.operation;
    has $.got-dimensions;
    has $.needed-dimensions;
    from '__Told', <message>;
}

class X::NotFoundInRepository is Exception {
    has $.file;
    has @.repos;
    from '__Told', <message>;
}

class X::NotSingleGrapheme is Exception {
    has $.characters;
    from '__Told', <message>;
}

class X::Numeric::Confused is Exception {
    has $.num;
    has $.base;
    from '__Told', <message>;
}

class X::Numeric::Overflow is Exception { from '__Told', <message> }
class X::Numeric::Underflow is Exception { from '__Told', <message> }

class X::Package::SameNameAsEnclosing does X::Comp {
    has $.kind;
    has $.enclosing-kind;
    has $.name;
    from '__Told', <message>;
}

class X::Package::UseLib does X::Comp {
    has $.what;
    from '__Told', <message>;
}

class X::Pairup::OddNumber is Exception { from '__Told', <message> }

class X::Parameter::AfterDefault does X::Syntax {
    has $.type;
    has $.modifier;
    has $.default;
    from '__Told', <message>;
}

class X::Parameter::BadType does X::Comp does X::BadType { lacking <action> }

class X::Parameter::Named::SubsetTypeWithoutDefault does X::Comp {
    has Str $.parameter;
    has $.subset;
    from '__Told', <message>;
}

class X::Parameter::TypedSlurpy does X::Comp {
    has $.kind;
    from '__Told', <message>;
}

class X::ParametricConstant is Exception { from '__Told', <message> }

class X::PhaserExceptions is Exception {
    has @.exceptions;
    from '__Told', <message>;
    lacking <gist* new>;
}

class X::Placeholder::Attribute is X::Placeholder::Block { from '__Told', <message> }

class X::Placeholder::NonPlaceholder does X::Comp {
    has $.variable_name;
    has $.placeholder;
    has $.decl;
    from '__Told', <message>;
}

class X::PoisonedAlias does X::Comp {
    has str $.alias;
    has str $.package-type = 'package';
    has str $.package-name;
    from '__Told', <message>;
}

class X::Pragma::CannotPrecomp is Exception {
    has $.what = 'This compilation unit';
    from '__Told', <message>;
}

class X::Pragma::CannotWhat is Exception {
    has $.what;
    has $.name;
    from '__Told', <message>;
}

class X::Pragma::MustOneOf is Exception {
    has $.name;
    has $.alternatives;
    from '__Told', <message>;
}

class X::Pragma::NoArgs is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Pragma::OnlyOne is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Pragma::Unknown is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Pragma::UnknownArg is Exception {
    has $.name;
    has $.arg;
    from '__Told', <message>;
}

class X::Proc::Async::MissingColsRows does X::Proc::Async { from '__Told', <message> }
class X::Proc::Async::SupplyOrStd does X::Proc::Async { from '__Told', <message> }

role X::Promise::Broken {
    has $.result-backtrace;
    lacking <gist*>;
}

class X::Promise::Combinator is Exception {
    has $.combinator;
    from '__Told', <message>;
}

class X::Promise::Resolved is Exception {
    has $.promise;
    from '__Told', <message>;
}

class X::PseudoPackage::InDeclaration does X::Comp {
    has $.pseudo-package;
    has $.action;
    from '__Told', <message>;
}

class X::QuoteWords::Missing::Closer does X::Comp {
    has $.opener;
    has $.closer;
    from '__Told', <message>;
}

class X::REPL::InvalidEnvironment is Exception {
    has $.reason;
    from '__Told', <message>;
}

class X::Range::CannotIterate is Exception {
    has $.min;
    from '__Told', <message>;
}

class X::Range::Incomparable is Exception {
    has $.topic;
    has $.endpoint;
    has $.what-endpoint;
    from '__Told', <message>;
}

class X::Range::Rand::InvalidEndpoints is Exception {
    has $.min;
    has $.max;
    from '__Told', <message>;
}

class X::Redeclaration::Multi does X::Comp {
    has $.symbol;
    has @.ambiguous;
    from '__Told', <message>;
}

class X::Redeclaration::Outer does X::Comp {
    has $.symbol;
    from '__Told', <message>;
}


class X::Role::BodyReturn is Exception {
    has $.role;
    has Str $.expected;
    has Str $.got;
    from '__Told', <message>;
}

class X::Role::Group::Documenting is Exception {
    has $.role-name;
    from '__Told', <message>;
}

class X::Seq::NotIndexable is Exception { from '__Told', <message> }

class X::Sequence::Endpoint is Exception {
    has $.from;
    has $.endpoint;
    from '__Told', <message>;
}

class X::Set::Coerce is Exception {
    has $.thing;
    from '__Told', <message>;
}

class X::Str::InvalidCharName is Exception {
    has $.name;
    from '__Told', <message>;
}

class X::Str::Subst::Adverb is Exception {
    has $.name;
    has $.got;
    from '__Told', <message>;
}

class X::Str::Trans::IllegalKey is Exception {
    has $.key;
    from '__Told', <message>;
}

class X::Str::Trans::InvalidArg is Exception {
    has $.got;
    from '__Told', <message>;
}

class X::Subscript::Negative is Exception {
    has $.index;
    has $.type;
    from '__Told', <message>;
}

class X::Supply::Combinator is Exception {
    has $.combinator;
    from '__Told', <message>;
}

class X::Supply::Migrate::Needs is Exception { from '__Told', <message> }
class X::Supply::New is Exception { from '__Told', <message> }
class X::Symbol::NotDynamic is X::Symbol::Kind { lacking <new> }
class X::Symbol::NotLexical is X::Symbol::Kind { lacking <new> }

class X::Syntax::AddCategorical::TooFewParts does X::Syntax {
    has $.category;
    has $.needs;
    from '__Told', <message>;
}

class X::Syntax::AddCategorical::TooManyParts does X::Syntax {
    has $.category;
    has $.needs;
    from '__Told', <message>;
}

class X::Syntax::Adverb does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::Syntax::AmbiguousAdverb does X::Syntax {
    has Str $.adverb;
    from '__Told', <message>;
}

class X::Syntax::BlockGobbled does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::Syntax::CannotMeta does X::Syntax {
    has $.meta;
    has $.operator;
    has $.reason;
    has $.dba;
    from '__Told', <message>;
}

class X::Syntax::Coercer::TooComplex does X::Syntax { from '__Told', <message> }

class X::Syntax::ConditionalOperator::PrecedenceTooLoose does X::Syntax {
    has $.operator;
    from '__Told', <message>;
}

class X::Syntax::ConditionalOperator::SecondPartGobbled does X::Syntax { from '__Told', <message> }

class X::Syntax::ConditionalOperator::SecondPartInvalid does X::Syntax {
    has $.second-part;
    from '__Told', <message>;
}

class X::Syntax::Doc::Declarator::MissingDeclarand does X::Syntax {
    has $.position = 'trailing';
    from '__Told', <message>;
}

class X::Syntax::DuplicatedPrefix does X::Syntax {
    has $.prefixes;
    from '__Told', <message>;
}

class X::Syntax::Extension::Category does X::Syntax {
    has $.category;
    from '__Told', <message>;
}

class X::Syntax::Extension::Null does X::Syntax { from '__Told', <message> }

class X::Syntax::Extension::SpecialForm does X::Syntax {
    has $.category;
    has $.opname;
    has $.hint;
    from '__Told', <message>;
}

class X::Syntax::Extension::TooComplex does X::Syntax {
    has $.name;
    from '__Told', <message>;
}

class X::Syntax::KeywordAsFunction does X::Syntax {
    has $.word;
    has $.needparens;
    from '__Told', <message>;
}

class X::Syntax::Malformed::Elsif does X::Syntax {
    has $.what = 'else if';
    from '__Told', <message>;
}

class X::Syntax::Name::Null does X::Syntax { from '__Told', <message> }
class X::Syntax::NonListAssociative is X::Syntax::NonAssociative { from '__Told', <message> }
class X::Syntax::Number::IllegalDecimal does X::Syntax { from '__Told', <message> }

class X::Syntax::Number::LiteralType is X::TypeCheck::Assignment does X::Syntax {
    has $.varname;
    has $.vartype;
    has $.value;
    has $.valuetype;
    has $.suggestiontype;
    has $.native;
    from '__Told', <message>;
}

class X::Syntax::ParentAsHash does X::Syntax {
    has $.type;
    has $.parent;
    has $.what;
    from '__Told', <message>;
}

class X::Syntax::Pod::BeginWithDirective does X::Syntax does X::Pod {
    has $.directive;
    has $.for = 'begin';
    from '__Told', <message>;
}

class X::Syntax::Pod::BeginWithoutEnd does X::Syntax does X::Pod {
    has $.type;
    has $.spaces;
    has $.instead;
    from '__Told', <message>;
}

class X::Syntax::Pod::BeginWithoutIdentifier does X::Syntax does X::Pod { from '__Told', <message> }
class X::Syntax::Pod::DeclaratorLeading does X::Syntax { from '__Told', <message> }
class X::Syntax::Pod::DeclaratorTrailing does X::Syntax { from '__Told', <message> }

class X::Syntax::Pod::DirectiveWithLevel {
    has $.directive;
    has $.level;
    from '__Told', <message>;
}

class X::Syntax::Regex::Alias::LongName does X::Syntax { from '__Told', <message> }
class X::Syntax::Regex::InsignificantWhitespace does X::Syntax { from '__Told', <message> }
class X::Syntax::Regex::MalformedRange does X::Syntax { from '__Told', <message> }
class X::Syntax::Regex::NonQuantifiable does X::Syntax { from '__Told', <message> }
class X::Syntax::Regex::NullRegex does X::Syntax { from '__Told', <message> }

class X::Syntax::Regex::QuantifierValue does X::Syntax {
    has $.inf;
    has $.non-numeric;
    has $.non-numeric-range;
    has $.empty-range;
    from '__Told', <message>;
}

class X::Syntax::Regex::SolitaryBacktrackControl does X::Syntax { from '__Told', <message> }
class X::Syntax::Regex::SpacesInBareRange does X::Syntax { from '__Told', <message> }

class X::Syntax::Regex::UnrecognizedBoundary does X::Syntax {
    has $.boundary;
    from '__Told', <message>;
}

class X::Syntax::Regex::UnrecognizedMetachar does X::Syntax {
    has $.metachar;
    from '__Told', <message>;
}

class X::Syntax::Regex::UnrecognizedModifier does X::Syntax {
    has $.modifier;
    from '__Told', <message>;
}

class X::Syntax::Regex::Unspace does X::Syntax {
    has $.char;
    from '__Told', <message>;
}

class X::Syntax::Regex::Unterminated does X::Syntax { from '__Told', <message> }
class X::Syntax::Variable::BadType does X::Comp does X::BadType { lacking <action> }

class X::Syntax::Variable::ConflictingTypes does X::Comp {
    has $.outer;
    has $.inner;
    from '__Told', <message>;
}

class X::Syntax::Variable::IndirectDeclaration does X::Syntax { from '__Told', <message> }

class X::Syntax::Variable::Initializer does X::Syntax {
    has $.name = '<anon>';
    from '__Told', <message>;
}

class X::Syntax::Variable::SignatureAssignment does X::Syntax { from '__Told', <message> }
class X::Syntax::Variable::SignatureWithoutInitializer does X::Syntax { from '__Told', <message> }

class X::Syntax::WithoutElse does X::Syntax {
    has $.keyword;
    from '__Told', <message>;
}

class X::Temporal::OutOfRange is X::OutOfRange does X::Temporal { }

class X::TooLateForREPR is X::Comp {
    has $.type;
    from '__Told', <message>;
}

class X::TooManyDimensions is Exception {
    has $.operation;
    has $.got-dimensions;
    has $.needed-dimensions;
    from '__Told', <message>;
}


class X::Trait::Invalid does X::Trait {
    has $.name;
    has $.reason;
    from '__Told', <message>;
}

class X::Trait::NotOnNative does X::Trait {
    has $.native;
    from '__Told', <message>;
}

class X::Trait::Scope does X::Trait {
    has $.scope;
    has $.supported;
    from '__Told', <message>;
}


class X::UnitScope::Invalid does X::Syntax {
    has $.what;
    has $.where;
    has Str $.suggestion = 'Please use the block form.';
    from '__Told', <message>;
}

class X::UnitScope::MustHaveUnit does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::UnitScope::TooLate does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::Useless::Declaration does X::Comp {
    has $.name;
    has $.where;
    from '__Told', <message>;
}

class X::Value::Dynamic does X::Comp {
    has $.what;
    from '__Told', <message>;
}

class X::WhateverCode::SmartMatch::LHS { from '__Told', <message> }
class X::WheneverOutOfScope is Exception { from '__Told', <message> }
class X::Worry is Exception { }
class X::Worry::P5 is X::Worry { }
class X::Worry::P5::BackReference is X::Worry::P5 { from '__Told', <message> }

class X::Worry::P5::LeadingZero is X::Worry::P5 {
    has $.value;
    from '__Told', <message>;
}

class X::Worry::P5::Reference is X::Worry::P5 { from '__Told', <message> }

class X::Worry::Precedence::Range is X::Worry {
    has $.action;
    from '__Told', <message>;
}

