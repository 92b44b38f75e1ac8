//! Declarations. Their parts follow no alternation of terms and operators, and they make new terms.

use super::{
    Frame, Next, Parsed, Scanner, marks,
    names::{Meaning, name_length, starts_identifier},
    not_supported,
    space::is_space,
    variables::{SIGILS, variable_length},
};
use crate::ast::ExprKind;

impl Scanner<'_> {
    pub(super) fn scoped_declaration(&mut self, declarator: &str) -> Parsed<Next> {
        self.keep(declarator.len());
        self.marked[self.at - declarator.len()..self.at].make_ascii_lowercase();
        self.space()?;
        let mut has_type = false;
        loop {
            match self.word() {
                word if self.names.is_package_keyword(word)
                    || ["enum", "subset", "constant", "knowhow", "native"].contains(&word) =>
                {
                    return self.named_declaration(word, declarator == "my");
                }
                "sub" | "method" | "submethod" | "multi" | "proto" | "only" | "token" | "rule" | "regex"
                | "macro" => return self.routine(),
                word if declarator == "unit" && !word.is_empty() && self.names.is_incomplete => {
                    return self.named_declaration(word, false);
                }
                _ if !has_type && self.full_type()? => has_type = true,
                _ => break,
            }
        }
        let is_array = self.peek() == Some(b'@');
        self.at += usize::from(self.rest().starts_with(":("));
        if self.peek() == Some(b'(') {
            self.bracketed(Frame::Signature)?;
        } else if self.declared_variable(true) {
            match self.peek() {
                Some(b'{') => self.bracketed(Frame::Statements)?,
                Some(b'[') if is_array => self.bracketed(Frame::Statements)?,
                _ => {}
            }
        }
        self.traits()?;
        if self.ends_at_trait_block() { Ok(Next::Term) } else { self.constraint() }
    }

    /// A trait's block at the end of a line ends the statement, as any block does.
    fn ends_at_trait_block(&mut self) -> bool {
        let after = self.marked[..self.at].iter().rposition(|&mark| mark != b' ').map_or(0, |last| last + 1);
        let ends = self.marked[..after].ends_with(b"}")
            && self.text.get(after..self.at).is_some_and(|space| space.contains('\n'))
            && self.peek().is_some_and(|next| !b",;)]}".contains(&next));
        if ends {
            self.marked[after] = b'\n';
        }
        ends
    }

    fn constraint(&mut self) -> Parsed<Next> {
        if self.word() != "where" {
            return Ok(Next::Operator);
        }
        self.descend()?;
        self.keep(5);
        Ok(Next::Term)
    }

    /// Scans `$x`, a lone sigil or `\x`, if one is here.
    pub(super) fn declared_variable(&mut self, lexical: bool) -> bool {
        let rest = self.rest();
        if rest.starts_with('\\') {
            self.keep(1);
            self.sigilless(Meaning::Value, lexical);
        } else if rest.starts_with(SIGILS) {
            // In `$!)` the `!` makes an anonymous parameter required.
            let length = if rest.starts_with("$!") && !starts_identifier(&rest[2..]) {
                1
            } else {
                variable_length(rest)
            };
            if let Some(name) = rest[..length].strip_prefix('&') {
                self.declare_routine(name);
            }
            self.mark(marks::VARIABLE, length);
        } else {
            return false;
        }
        true
    }

    pub(super) fn sigilless(&mut self, meaning: Meaning, lexical: bool) {
        let name = self.word();
        if !name.is_empty() {
            self.names.declare(name, meaning, lexical);
            self.mark(marks::VARIABLE, name.len());
        }
    }

    /// Scans the block that ends a declaration, and leaves the declaration's scope.
    pub(super) fn body(&mut self) -> Parsed<Next> {
        let next = if self.peek() == Some(b'{') { self.block()? } else { Next::Operator };
        self.names.leave();
        Ok(next)
    }

    /// Scans a package, an enum, a subset or a constant.
    pub(super) fn named_declaration(&mut self, keyword: &str, lexical: bool) -> Parsed<Next> {
        if ["enum", "subset", "constant"].contains(&keyword) {
            self.keep(keyword.len())
        } else {
            self.mark(marks::PACKAGE, keyword.len())
        }
        self.space()?;
        if keyword == "constant" {
            return self.constant(lexical);
        }
        let rest = self.rest();
        let colons = if rest.starts_with("::") { 2 } else { 0 };
        let name = &rest[colons..colons + name_length(&rest[colons..])];
        if rest.starts_with("::(") {
            return Err(not_supported(self.ahead(2), "an indirect name in a declaration"));
        }
        self.names.declare(name, Meaning::Type, lexical);
        self.mark(marks::NAME, colons + name.len());
        match keyword {
            "subset" => {
                self.exporting_traits(name)?;
                self.constraint()
            }
            "enum" => {
                let is_exported = self.exporting_traits(name)?;
                self.descend()?;
                let outer = self.enum_depth.replace((self.depth + 1, lexical));
                self.names.exports_all = is_exported;
                let next = self.term()?;
                self.enum_depth = outer;
                self.names.exports_all = false;
                self.depth -= usize::from(next != Next::Term);
                Ok(next)
            }
            _ => {
                while self.starts_adverb() {
                    self.colon_pair()?;
                }
                self.names.enter(true);
                if let Some((_, short_name)) = name.rsplit_once("::") {
                    self.names.declare(short_name, Meaning::Type, true);
                }
                self.space()?;
                if self.peek() == Some(b'[') {
                    self.bracketed(Frame::Signature)?;
                }
                self.exporting_traits(name)?;
                // A unit package's scope is the rest of the text.
                if self.peek() == Some(b';') { Ok(Next::Operator) } else { self.body() }
            }
        }
    }

    fn constant(&mut self, lexical: bool) -> Parsed<Next> {
        self.descend()?;
        if self.peek() == Some(b'\\') {
            self.keep(1);
        }
        if self.rest().trim_start_matches('&').starts_with("term:") {
            return Err(not_supported(self.ahead(5), "a constant that is declared as a term"));
        }
        let name = self.word();
        if !self.declared_variable(lexical) {
            let value = self
                .after(self.word().len())
                .trim_start_matches(|next| is_space(next) || matches!(next, ':' | '='));
            let (name, after) = value.split_at(name_length(value));
            let is_type =
                self.names.meaning(name).map_or_else(|| self.is_outer_term(name), |it| it == Meaning::Type);
            let is_alias = is_type && !after.starts_with(['.', ',']);
            self.sigilless(if is_alias { Meaning::Type } else { Meaning::Value }, lexical);
        }
        self.exporting_traits(name)?;
        if self.rest().starts_with(".=") {
            return Err(not_supported(self.ahead(2), "initializing a constant with '.='"));
        }
        Ok(Next::Operator)
    }

    pub(super) fn note_enum_value(&mut self, name: &str) {
        if let Some((_, lexical)) = self.enum_depth.filter(|&(depth, _)| self.depth <= depth) {
            self.names.declare(name, Meaning::Value, lexical);
        }
    }

    /// Declares the words of the literal at `start`, if they name values of an enum.
    pub(super) fn note_enum_values(&mut self, start: usize, literal: &ExprKind) {
        if self.enum_depth.is_none()
            || self.text.get(..start).is_none_or(|before| before.trim_end().ends_with("=>"))
        {
            return;
        }
        match literal {
            ExprKind::Word(name) | ExprKind::Str(name) => self.note_enum_value(name),
            ExprKind::List(words) => words.iter().for_each(|word| self.note_enum_values(start, &word.kind)),
            _ => {}
        }
    }

    /// Scans the traits of `name`, and says whether they export it.
    pub(super) fn exporting_traits(&mut self, name: &str) -> Parsed<bool> {
        let start = self.at;
        self.traits()?;
        let is_exported = self.text[start..self.at].split(is_space).any(|word| word.starts_with("export"));
        if is_exported {
            self.names.export(name);
        }
        Ok(is_exported)
    }

    /// Scans any traits, and the space after them.
    pub(super) fn traits(&mut self) -> Parsed<()> {
        loop {
            self.space()?;
            let word = self.word();
            match word {
                "is" | "does" | "hides" | "of" | "returns" | "handles" | "will" => self.keep(word.len()),
                _ => return Ok(()),
            }
            self.space()?;
            if word == "will" {
                self.mark(marks::NAME, self.word().len());
                self.space()?;
                if self.peek() == Some(b'{') {
                    self.block()?;
                }
            } else if word == "handles" {
                self.descend()?;
                self.depth -= usize::from(self.term()? != Next::Term);
            } else if self.type_name(false)?
                && word == "is"
                && self.marked[self.at - 1] != b')'
                && !self.angles()?
                && self.peek() == Some(b'{')
            {
                self.block()?;
            }
        }
    }

    /// Scans a type with any `of`s and the space after it, if one is here.
    pub(super) fn full_type(&mut self) -> Parsed<bool> {
        self.space()?;
        let mut found = false;
        while self.type_name(true)? {
            found = true;
            self.space()?;
            if self.word() != "of" {
                break;
            }
            self.keep(2);
            self.space()?;
        }
        Ok(found)
    }
}
