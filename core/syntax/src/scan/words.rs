//! Terms that start with a letter: keywords, declared terms and calls.

use super::{
    Frame, Next, Parsed, Scanner, Token, hinted_error, identifier_length, marks,
    names::{Meaning, name_length, routine_name_length, starts_identifier},
    not_supported,
    space::{is_space, starts_spaced},
    variables::SIGILS,
};
use crate::ast::ExprKind;
use alloc::{format, vec::Vec};

const PSEUDO_PACKAGES: [&str; 14] = [
    "MY", "OUR", "CORE", "GLOBAL", "PROCESS", "CALLER", "CALLERS", "OUTER", "OUTERS", "LEXICAL", "DYNAMIC",
    "UNIT", "SETTING", "CLIENT",
];

impl Scanner<'_> {
    pub(super) fn word_term(&mut self) -> Parsed<Next> {
        let rest = self.rest();
        let (name, after) = rest.split_at(routine_name_length(rest));
        let following = after.trim_start_matches(|character| character != '\n' && is_space(character));
        if following.starts_with("=>") && name.len() == self.word().len() {
            self.note_enum_value(name);
            self.token(marks::PREFIX, rest.len() - following.len() + 2, Token::Key(name.into()));
            return Ok(Next::Term);
        }
        if after.starts_with("::") && !after.starts_with("::=") {
            return self.package_suffix(name.len());
        }
        let declared = self.names.meaning(name);
        let could_be_keyword = match declared {
            None | Some(Meaning::Routine) => true,
            _ => {
                following.len() < after.len()
                    && (starts_identifier(following)
                        || following.starts_with(SIGILS)
                        || following.starts_with("::"))
            }
        };
        if could_be_keyword && let Some(next) = self.keyword(name, after, declared.is_some())? {
            return Ok(next);
        }
        if after.strip_prefix(':').is_some_and(|rest| follows_label(rest, declared.is_some())) {
            self.names.declare(name, Meaning::Value, true);
            self.mark(marks::LABEL, name.len() + 1);
            return Ok(Next::Term);
        }
        let is_called = after.starts_with('(');
        // A routine hides a constant of its name, but not a type.
        let hides_term = is_called
            && declared.is_some()
            && !(name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase));
        match declared {
            Some(Meaning::Type) => return self.type_name(false).map(|_| Next::Operator),
            Some(Meaning::Value) if !is_called => return self.value_term(name),
            Some(Meaning::TermRoutine) => {
                return self.call_without_arguments(name, &format!("term:<{name}>"));
            }
            Some(Meaning::Value) => {}
            _ if self.is_outer_term(name) && !hides_term => {
                return self.type_name(false).map(|_| Next::Operator);
            }
            Some(Meaning::Routine | Meaning::Declarator) => {}
            None if !is_called => {
                if let Some(next) = self.undeclared_word(name, following)? {
                    return Ok(next);
                }
            }
            None => {}
        }
        self.call(name.len(), None)
    }

    fn value_term(&mut self, name: &str) -> Parsed<Next> {
        self.literal(name.len(), ExprKind::term(name, self.ahead(name.len())))
    }

    fn call_without_arguments(&mut self, written: &str, name: &str) -> Parsed<Next> {
        self.literal(written.len(), ExprKind::Call { name: name.into(), arguments: Vec::new() })
    }

    pub(super) fn is_outer_term(&self, mut name: &str) -> bool {
        while let Some((package, inner)) = name.split_once("::")
            && PSEUDO_PACKAGES.contains(&package)
        {
            name = inner;
        }
        self.surroundings.is_term(name)
    }

    fn undeclared_word(&mut self, name: &str, following: &str) -> Parsed<Option<Next>> {
        if let Some(length) = self.version_length() {
            return self.literal(length, ExprKind::Version(self.rest()[1..length].into())).map(Some);
        }
        if let Some(next) = self.named_quote(name)? {
            return Ok(Some(next));
        }
        // A module that is missing may have brought a declarator.
        let (declared, after) = following.split_at(name_length(following));
        let is_declaration = ["{", "is ", "does "].iter().any(|next| after.trim_start().starts_with(next))
            && self.names.meaning(declared).is_none();
        if self.names.is_incomplete
            && is_declaration
            && declared.starts_with(char::is_uppercase)
            && !self.is_outer_term(declared)
        {
            return self.named_declaration(name, false).map(Some);
        }
        // A mistyped type must not swallow a block, or the error would be about a missing block.
        let looks_like_type = name.starts_with(char::is_uppercase)
            && (name.len() < 3 || name.contains(char::is_lowercase))
            && (["{", "->"].iter().any(|start| following.starts_with(start))
                || ["<", "<=", "/"].iter().any(|infix| starts_spaced(following, infix)))
            && !self.declares_later(name);
        if looks_like_type || name.starts_with("nqp::const::") || ["now", "time", "rand"].contains(&name) {
            return self.call_without_arguments(name, name).map(Some);
        }
        Ok(None)
    }

    fn declares_later(&self, routine: &str) -> bool {
        let rest = self.rest();
        rest.match_indices(routine).any(|(at, _)| {
            rest[..at].trim_end().ends_with("sub") && name_length(&rest[at..]) == routine.len()
        })
    }

    /// Scans `word` and what it governs, if it is a keyword here.
    fn keyword(&mut self, word: &str, after: &str, is_declared: bool) -> Parsed<Option<Next>> {
        let is_spaced = after.starts_with(|next| is_space(next) || next == '#');
        let is_called = after.starts_with('(');
        let place = self.ahead(word.len());
        let next = match word {
            "self" => self.value_term(word)?,
            "my" | "our" | "has" | "state" | "anon" | "augment" | "supersede" | "unit" | "HAS"
                if is_spaced || !is_declared =>
            {
                self.scoped_declaration(word)?
            }
            "sub" | "method" | "submethod" | "multi" | "proto" | "only" if is_spaced || !is_declared => {
                self.routine()?
            }
            "so" | "not" | "temp" | "let" if self.prefix()? => Next::Term,
            "if" | "unless" | "while" | "until" | "for" | "given" if is_called && !is_declared => {
                return Err(hinted_error(
                    place,
                    &format!("'{word}' needs a space after it"),
                    "without one it is a call",
                ));
            }
            _ if is_called && word != "elsif" => return Ok(None),
            _ if self.names.is_package_keyword(word) && (is_spaced || after.starts_with('{')) => {
                self.named_declaration(word, false)?
            }
            "enum" | "subset" | "constant" => self.named_declaration(word, false)?,
            "if" | "unless" | "with" | "without" | "elsif" | "orwith" | "else" | "for" | "while"
            | "until" | "given" | "when" | "default" | "loop" | "repeat" => {
                self.keep(word.len());
                Next::Term
            }
            "and" | "or" | "xor" | "andthen" | "orelse" | "notandthen" if self.infix()? => Next::Term,
            "do" | "try" | "gather" | "quietly" | "once" | "sink" | "lazy" | "eager" | "BEGIN" | "CHECK"
            | "INIT" | "END" | "ENTER" | "LEAVE" | "KEEP" | "UNDO" | "FIRST" | "NEXT" | "LAST" | "PRE"
            | "POST" | "CATCH" | "CONTROL" | "QUIT" | "CLOSE" | "DOC" | "COMPOSE" | "TEMP"
                if is_spaced || after.starts_with('{') =>
            {
                self.block_prefix(word)?
            }
            "start" | "react" | "supply" | "hyper" | "race" | "quasi"
                if !is_declared && (is_spaced || after.starts_with('{')) =>
            {
                self.block_prefix(word)?
            }
            _ if !is_spaced || is_declared => return Ok(None),
            "use" | "no" | "need" | "import" => self.pragma(word)?,
            "require" => self.requirement()?,
            "whenever" => {
                self.keep(word.len());
                Next::Term
            }
            "also" => {
                self.keep(4);
                self.traits().map(|()| Next::Operator)?
            }
            "trusts" => {
                self.keep(6);
                self.full_type().map(|_| Next::Operator)?
            }
            "token" | "rule" | "regex" | "macro" => self.routine()?,
            "foreach" => {
                return Err(crate::obsolete(place, "Raku has no 'foreach'", "write 'for' instead"));
            }
            "elseif" | "elif" => {
                return Err(hinted_error(place, &format!("Raku has no '{word}'"), "write 'elsif' instead"));
            }
            _ => return Ok(None),
        };
        Ok(Some(next))
    }

    fn block_prefix(&mut self, keyword: &str) -> Parsed<Next> {
        self.mark(marks::BLOCK_PREFIX, keyword.len());
        self.space()?;
        if self.peek() != Some(b'{') {
            self.descend()?;
        }
        Ok(Next::Term)
    }

    /// Scans a type's name with its arguments, smiley and coercion, if one is here.
    pub(super) fn type_name(&mut self, declares_capture: bool) -> Parsed<bool> {
        let rest = self.rest();
        let colons =
            ["::?", "::"].iter().find(|colons| rest.starts_with(*colons)).map_or(0, |colons| colons.len());
        let length = colons + name_length(&rest[colons..]);
        // Rakudo takes `::(...)` here for a type capture of that odd name, so anything binds.
        if let Some(end) =
            rest.strip_prefix("::(").filter(|_| declares_capture).and_then(|inner| inner.find([')', '\n']))
        {
            self.mark(marks::TYPE, end + 4);
            return Ok(true);
        }
        if rest[if length == colons { 0 } else { length }..].starts_with("::(") {
            return Err(not_supported(self.ahead(length), "an indirect name in a declaration"));
        }
        if length == colons {
            return Ok(false);
        }
        if colons == 2 && declares_capture {
            self.names.declare(&rest[2..length], Meaning::Type, true);
        }
        self.mark(marks::TYPE, length);
        // Rakudo ignores a version or an author here.
        while [":ver<", ":auth<", ":api<"].iter().any(|adverb| self.rest().starts_with(adverb))
            && let Some((_, length)) = crate::operators::name_suffix(self.rest())
        {
            self.marked[self.at..self.at + length].fill(b' ');
            self.at += length;
        }
        self.smiley();
        if self.peek() == Some(b'[') {
            self.bracketed(Frame::Statements)?;
            self.smiley();
        }
        if self.peek() == Some(b'(') {
            self.bracketed(Frame::Statements)?;
        }
        Ok(true)
    }

    fn smiley(&mut self) {
        if let [b':', b'D' | b'U' | b'_', ..] = self.rest().as_bytes()
            && identifier_length(self.after(1)) == 1
        {
            self.mark(marks::SMILEY, 2);
        }
    }
}

/// After a name that `is_declared`, anything but a loop is an argument, as in `new Point: { }`.
fn follows_label(text: &str, is_declared: bool) -> bool {
    let mut statement = text.trim_start();
    while statement.starts_with('#') {
        statement = statement.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    statement.len() < text.len()
        && match &statement[..identifier_length(statement)] {
            "for" | "while" | "until" | "loop" | "repeat" => true,
            "if" | "unless" | "with" | "without" | "given" => !is_declared,
            _ => !is_declared && statement.starts_with('{'),
        }
}
