//! Declarations of routines and operators, and their parameters.

use super::{
    Frame, Next, Parsed, Scanner, identifier_length, marks,
    names::{Meaning, routine_name_length, starts_identifier},
    not_supported,
    operators::{Associativity, normal_name},
    space::is_space,
    variables::SIGILS,
};
use super::{Token, names::extended_name_length};
use alloc::format;

impl Scanner<'_> {
    pub(super) fn routine(&mut self) -> Parsed<Next> {
        let mut keyword = "sub";
        for keywords in [
            &["multi", "proto", "only"][..],
            &["sub", "method", "submethod", "token", "rule", "regex", "macro"],
        ] {
            let word = self.word();
            let is_name = keyword != "sub"
                && self.after(word.len()).starts_with('(')
                && !word.contains("sub")
                && !word.ends_with("method");
            if keywords.contains(&word) && !is_name {
                keyword = word;
                self.keep(word.len());
                self.space()?;
            }
        }
        let (is_regex, rest) = (["token", "rule", "regex"].contains(&keyword), self.rest());
        let is_sub = !is_regex && !keyword.ends_with("method");
        let flavor = usize::from(rest.starts_with(['!', '^']));
        let name = &rest[..flavor + extended_name_length(&rest[flavor..])];
        if rest.starts_with("::") {
            return Err(not_supported(self.ahead(2), "an indirect name in a declaration"));
        }
        let operator = (is_sub && self.declare_routine(name)).then(|| {
            self.tokens.push((self.at, None));
            (self.operators.declared.len() - 1, self.tokens.len() - 1)
        });
        self.mark(marks::NAME, name.len());
        self.names.enter(false);
        self.space()?;
        if self.peek() == Some(b'(') {
            self.bracketed(Frame::Signature)?;
        }
        let traits_start = self.at;
        let is_exported = self.exporting_traits("")?;
        if let Some((operator, token)) = operator {
            self.apply_precedence_traits(operator, traits_start);
            self.tokens[token].1 = Some(Token::Declared(self.operators.declared[operator].precedence));
            self.exported.extend(is_exported.then(|| self.operators.declared[operator].clone()));
        }
        match self.peek() {
            Some(b'{') if is_regex => {
                self.regex_body(keyword, &normal_name(name))?;
                self.names.leave();
                Ok(Next::AfterBlock)
            }
            // The scope of a `unit sub` is the rest of the text.
            Some(b';') => Ok(Next::Operator),
            _ => self.body(),
        }
    }

    /// Says whether the routine is an operator.
    pub(super) fn declare_routine(&mut self, name: &str) -> bool {
        let name = normal_name(name);
        match name.strip_prefix("term:<").and_then(|symbol| symbol.strip_suffix('>')) {
            Some(symbol) => self.names.declare(symbol, Meaning::TermRoutine, true),
            None if name.contains(':') => return self.operators.declare(&name),
            None => self.names.declare(&name, Meaning::Routine, true),
        }
        false
    }

    fn apply_precedence_traits(&mut self, operator: usize, traits_start: usize) {
        let traits = &self.text[traits_start..self.at];
        let argument_of = |name| {
            traits.split_once(name).map(|(_, after)| {
                after.trim_start_matches(|next| is_space(next) || matches!(next, '(' | '&'))
            })
        };
        let mut precedence = self.operators.declared[operator].precedence;
        for relation in ["equiv", "tighter", "looser"] {
            let Some(argument) = argument_of(relation) else { continue };
            let name =
                match argument.strip_prefix(['[', '<']).and_then(|symbol| symbol.split_once([']', '>'])) {
                    Some((symbol, _)) => format!("infix:<{symbol}>"),
                    None => normal_name(&argument[..routine_name_length(argument)]),
                };
            if let Some(other) = self.operators.precedence_of(&name) {
                precedence = if relation == "equiv" { other } else { other.beside(relation == "tighter") };
            }
        }
        if let Some(argument) =
            argument_of("assoc").map(|argument| argument.trim_start_matches(['<', '\'', '"']))
        {
            precedence.associativity = match &argument[..identifier_length(argument)] {
                "right" => Associativity::Right,
                "non" => Associativity::Non,
                "chain" => Associativity::Chain,
                "list" => Associativity::List,
                _ => Associativity::Left,
            };
        }
        self.operators.declared[operator].precedence = precedence;
    }

    /// Scans a parameter up to its `where` or its default.
    pub(super) fn parameter(&mut self) -> Parsed<Next> {
        let mut has_variable = false;
        loop {
            self.space()?;
            let rest = self.rest();
            let after = self.after(1);
            let Some(first) = rest.chars().next() else { break };
            match first {
                '$' | '@' | '%' | '&' | '\\' => {
                    has_variable = self.declared_variable(true);
                    if first == '@' && self.peek() == Some(b'[') {
                        let start = self.at;
                        self.at += self.rest().find(']').map_or(1, |end| end + 1);
                        self.mark_from(start, marks::UNSPACE);
                    }
                }
                '|' | '+' => {
                    self.keep(1);
                    self.sigilless(Meaning::Value, true);
                }
                '*' | '?' | '!' => self.keep(1),
                '(' | '[' => self.bracketed(Frame::Signature)?,
                ':' if after.starts_with('(') => self.keep(1),
                ':' if !has_variable && after.starts_with(SIGILS) => self.mark(marks::KEY, 1),
                ':' if !has_variable && starts_identifier(after) => {
                    self.mark(marks::KEY, 1 + identifier_length(after))
                }
                '-' | '−' if !rest.starts_with("-->") => _ = self.negative_literal()?,
                '0'..='9' | '.' | '\'' | '"' | '<' | '‘' | '“' | '｢' | '∞' if !has_variable => {
                    _ = self.term()?
                }
                _ => match self.word() {
                    "is" | "of" | "returns" | "handles" | "does" | "will" => self.traits()?,
                    "where" => break,
                    _ if !has_variable && self.full_type()? => {}
                    _ => break,
                },
            }
        }
        Ok(Next::AfterParameter)
    }
}
