# Errors at compile time, which a program sees through EVAL.

class X::Anon::Multi does X::Comp {
    has $.multiness;
    has $.routine-type = 'routine';
    from '__Told', <message>;
}

class X::Attribute::NoPackage does X::Comp {
    has $.name;
    from '__Told', <message>;
}

class X::Attribute::Package does X::Comp {
    has $.package-kind;
    has $.name;
    from '__Told', <message>;
}

class X::Augment::NoSuchType does X::Comp {
    has $.package-kind;
    has $.package;
    from '__Told', <message>;
}

# Errors at compile time, which a program sees through EVAL.
role X::Comp is Exception {
    has $.pos;
    has $.filename;
    has $.line;
    has $.directive-filename;
    has $.column;
    has @.modules;
    has $.is-compile-time = False;
    has $.pre;
    has $.post;
    has @.highexpect;
    from '__Told', <gist*>;
    lacking <SET_FILE_LINE at-line sorry_heading>;
}

class X::Composition::NotComposable does X::Comp {
    has $.target-name;
    has $.composer;
    from '__Told', <message>;
}

class X::Inheritance::Unsupported does X::Comp {
    has $.child-typename;
    has $.parent;
    from '__Told', <message>;
}

class X::Method::Private::Permission does X::Comp {
    has $.method;
    has $.source-package;
    has $.calling-package;
    from '__Told', <message>;
}

class X::Method::Private::Unqualified does X::Comp {
    has $.method;
    from '__Told', <message>;
}

class X::Obsolete does X::Comp {
    has $.old;
    has $.replacement;
    has $.when = 'in Raku';
    from '__Told', <message>;
}

class X::Package::Stubbed does X::Comp {
    has @.packages;
    from 'Exception', <gist*>;
    from '__Told', <message>;
}

class X::Parameter::WrongOrder does X::Comp {
    has $.misplaced;
    has $.parameter;
    has $.after;
    from '__Told', <message>;
}

class X::Phaser::Multiple does X::Comp {
    has $.block;
    from '__Told', <message>;
}

class X::Placeholder::Block does X::Comp {
    has $.placeholder;
    from '__Told', <message>;
}

class X::Redeclaration does X::Comp {
    has $.symbol;
    has $.postfix = '';
    has $.what;
    from '__Told', <message>;
}

class X::Signature::Placeholder does X::Comp {
    has $.placeholder;
    from '__Told', <message>;
}

role X::Syntax does X::Comp { }
class X::Syntax::Augment::WithoutMonkeyTyping does X::Syntax { from '__Told', <message> }

class X::Syntax::Confused does X::Syntax {
    has $.reason = 'Confused';
    from '__Told', <message>;
}

class X::Syntax::Malformed does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::Syntax::Missing does X::Syntax {
    has $.what;
    from '__Told', <message>;
}

class X::Syntax::NoSelf does X::Syntax {
    has $.variable;
    from '__Told', <message>;
}

class X::Syntax::Self::WithoutObject does X::Syntax { from '__Told', <message> }
class X::Syntax::Signature::InvocantMarker does X::Syntax { from '__Told', <message> }

class X::Syntax::UnlessElse does X::Syntax {
    has $.keyword;
    from '__Told', <message>;
}

class X::Syntax::Variable::Twigil does X::Syntax {
    has $.what = 'variable';
    has $.name;
    has $.twigil;
    has $.scope;
    has $.additional = '';
    from '__Told', <message>;
}

class X::Undeclared does X::Comp {
    has $.what;
    has $.symbol;
    has @.suggestions;
    from '__Told', <message>;
}

class X::TypeCheck::Attribute::Default is X::TypeCheck does X::Comp {
    has str $.name;
    from '__Told', <message>;
}

class X::Comp::AdHoc is X::AdHoc does X::Comp {
    method is-compile-time() { True }
}

class X::Comp::Trait::Unknown is X::Trait::Unknown does X::Comp {
    has $.type;
    has $.subtype;
    has $.declaring;
}

class X::Declaration::OurScopeInRole does X::Comp {
    has $.declaration;
    from '__Told', <message>;
}

class X::InvalidType does X::Comp {
    has $.typename;
    has @.suggestions;
    from '__Told', <message>;
}

class X::Parameter::Default::TypeCheck does X::Comp {
    has $.what;
    has Mu $.got;
    has Mu $.expected;
    from '__Told', <message>;
}

class X::Parameter::InvalidType does X::Comp {
    has $.typename;
    has @.suggestions;
    from '__Told', <message>;
}

class X::Undeclared::Symbols does X::Comp {
    has %.post_types;
    has %.unk_types;
    has %.unk_routines;
    has %.routine_suggestion;
    has %.type_suggestion;
    from 'object::METHODS', <gist*>;
    from '__Told', <message>;
}

class X::Syntax::Argument::MOPMacro does X::Syntax {
    has $.macro;
    from '__Told', <message>;
}

class X::Syntax::Augment::Adverb does X::Syntax { from '__Told', <message> }

class X::Syntax::Augment::Illegal does X::Syntax {
    has $.package;
    from '__Told', <message>;
}

class X::Syntax::NonAssociative does X::Syntax {
    has $.left;
    has $.right;
    from '__Told', <message>;
}

class X::Syntax::Signature::InvocantNotAllowed does X::Syntax { from '__Told', <message> }

class X::Syntax::Type::Adverb does X::Syntax {
    has $.adverb;
    from '__Told', <message>;
}

class X::Syntax::Variable::MissingInitializer does X::Syntax {
    has $.what;
    has $.type;
    has $.implicit;
    has $.maybe;
    from '__Told', <message>;
}

class X::Syntax::VirtualCall does X::Syntax {
    has $.call;
    from '__Told', <message>;
}
