# Documentation as objects.

class Pod::Block {
    has %.config;
    has @.contents;
    lacking <gist*>;
}

class Pod::Block::Code is Pod::Block { }
class Pod::Block::Comment is Pod::Block { }

class Pod::Block::Declarator is Pod::Block {
    has $.WHEREFORE is rw;
    has @!leading is built;
    has @!trailing is built;
    lacking <_add_leading _add_trailing>;

    method set_docee(Mu \documented) { $!WHEREFORE = documented }
    method leading() { @!leading ?? @!leading.join(' ') !! Nil }
    method trailing() { @!trailing ?? @!trailing.join(' ') !! Nil }
    method contents() { @!leading && @!trailing ?? [self.leading ~ "\n" ~ self.trailing] !! [self.leading // self.trailing] }
    multi method Str(Pod::Block::Declarator:D:) { self.contents[0] // '' }
    multi method gist(Pod::Block::Declarator:D:) { self.Str }
}

class Pod::Block::Named is Pod::Block { has $.name }
class Pod::Block::Para is Pod::Block { }

class Pod::Block::Table is Pod::Block {
    has $.caption;
    has @.headers;
}

class Pod::Defn is Pod::Block { has $.term }

class Pod::FormattingCode is Pod::Block {
    has $.type;
    has @.meta;
}

class Pod::Heading is Pod::Block { has $.level }
class Pod::Item is Pod::Block { has $.level }
