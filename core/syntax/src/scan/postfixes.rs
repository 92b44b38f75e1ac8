//! Method calls, subscripts and postfix operators.

use super::{
    Frame, Next, Parsed, Scanner, Token, marks,
    names::{name_length, starts_identifier},
    not_supported, operators,
    space::is_space,
    variables::{SIGILS, variable_length},
};
use crate::{
    ast::{ExprKind, Operator},
    operators::{Fixity, Found},
};
use alloc::string::String;

const SUPERSCRIPTS: [char; 13] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻', '⁺', '¯'];

impl Scanner<'_> {
    /// Scans one postfix, if there is one.
    pub(super) fn postfix(&mut self, in_string: bool) -> Parsed<Option<Next>> {
        let start = self.at;
        self.unspace()?;
        if self.rest().starts_with("\\i") {
            self.mark(marks::UNSPACE, 1);
        }
        if self.peek() == Some(b'.') && operators::points_left(self.after(1)) == Some(false) {
            self.mark(marks::UNSPACE, 1);
        }
        if self.starts_hyper_postfix() {
            self.mark(marks::HYPER, 2);
            self.unspace()?;
        }
        let rest = self.rest();
        if rest.starts_with('.') && rest[1..].starts_with(['(', '[', '{', '<', '«']) {
            self.keep(1);
        }
        if !self.operators.declared.is_empty() && self.declared_brackets(Fixity::Postcircumfix)? {
            return Ok(Some(Next::Operator));
        }
        let after = self.after(1);
        match self.peek() {
            Some(b'(' | b'[' | b'{') => self.bracketed(Frame::Statements)?,
            Some(b'.') if self.is_dotted_operator(after) => {
                self.mark(marks::UNSPACE, 1);
                self.postfix_operator();
            }
            Some(b'.') if !after.starts_with('.') => {
                self.keep(1);
                return self.method(!in_string).map(Some);
            }
            Some(b'!') if starts_identifier(after) || after.starts_with(['"', '\'']) => {
                return self.method(!in_string).map(Some);
            }
            _ if self
                .operators
                .infix(rest)
                .is_some_and(|found| matches!(found.operator, Operator::Hyper { .. })) =>
            {
                return Ok(None);
            }
            _ if self.postfix_operator() || self.angles()? || self.superscript() => {}
            _ => {
                self.marked[start..self.at].fill(b' ');
                return Ok((self.at > start).then_some(Next::Operator));
            }
        }
        Ok(Some(Next::Operator))
    }

    /// Whether `text`, which follows a dot, is an operator as in `.++`, rather than a method as in `.!name`.
    fn is_dotted_operator(&self, text: &str) -> bool {
        !starts_identifier(text)
            && self
                .operators
                .plain(Fixity::Postfix, text)
                .is_some_and(|found| !starts_identifier(&text[found.length..]))
    }

    fn starts_hyper_postfix(&self) -> bool {
        let after = self.after(2);
        operators::points_left(self.rest()) == Some(false)
            && self.operators.infix(self.rest()).is_none_or(|found| found.length <= 2)
            && (after.starts_with(['.', '[', '{', '(', '<', '!', '\\'])
                || after.starts_with(SUPERSCRIPTS)
                || self.operators.plain(Fixity::Postfix, after).is_some())
    }

    fn postfix_operator(&mut self) -> bool {
        let Some(Found { operator: Operator::Plain(symbol), precedence, length }) =
            self.operators.plain(Fixity::Postfix, self.rest())
        else {
            return false;
        };
        self.token(marks::POSTFIX, length, Token::Unary(symbol, precedence.level));
        true
    }

    fn superscript(&mut self) -> bool {
        let start = self.at;
        let mut exponent = String::new();
        while let Some(character) = self.peek_char()
            && let Some(index) = SUPERSCRIPTS.iter().position(|&digit| digit == character)
        {
            exponent.push(char::from(b"0123456789-+-"[index]));
            self.at += character.len_utf8();
        }
        if self.at > start {
            self.token_from(start, marks::POSTFIX, Token::Literal(ExprKind::Number(exponent)));
        }
        self.at > start
    }

    pub(super) fn spaced_call(&mut self) -> Parsed<Next> {
        if self.after(1).trim_start().starts_with(['"', '\'', '$']) && super::starts_spaced(self.rest(), ".")
        {
            return Err(crate::obsolete(
                self.ahead(1),
                "'.' does not join strings in Raku",
                "write '~' instead",
            ));
        }
        if self.after(1).starts_with(['(', '[', '{', '<']) {
            let gap = self.marked[..self.at].trim_ascii_end().len();
            self.marked[gap..self.at].fill(marks::UNSPACE);
            return Ok(self.postfix(false)?.unwrap_or(Next::Operator));
        }
        self.mark(marks::SPACED_DOT, 1);
        self.method(true)
    }

    /// Scans a method call from just after its dot.
    fn method(&mut self, in_code: bool) -> Parsed<Next> {
        let dot = self.at.saturating_sub(1);
        if self.rest().starts_with(['^', '?', '*', '+', '=', '!']) {
            self.keep(1);
        }
        if self.rest().starts_with('\\') && self.after(1).starts_with(is_space) {
            self.marked[self.at] = b' ';
            self.at += 1;
        }
        self.space()?;
        let rest = self.rest();
        let colons = if rest.starts_with("::") { 2 } else { 0 };
        match name_length(&rest[colons..]) {
            0 if rest.starts_with(['"', '\'']) => {
                self.bare_quote(self.at)?;
            }
            0 if rest.starts_with(SIGILS) && variable_length(rest) > 1 => {
                self.mark(marks::VARIABLE, variable_length(rest));
            }
            0 if rest.starts_with(SIGILS) && rest[1..].starts_with(['(', '{', '[', '$']) => {
                self.variable(false)?;
            }
            0 if colons == 0 && rest.starts_with([':', '^']) => {
                return Err(not_supported(self.here(), "this form of method call"));
            }
            0 => {
                return Err(super::syntax_error(
                    super::span(dot, dot + 1),
                    "expected a method name after the dot",
                )
                .thrown_as("X::Syntax::Malformed"));
            }
            _ => self.mark(marks::NAME, colons + super::names::routine_name_length(&rest[colons..])),
        }
        self.method_arguments(in_code)
    }

    pub(super) fn method_arguments(&mut self, in_code: bool) -> Parsed<Next> {
        if in_code {
            self.unspace()?;
        }
        if self.peek() == Some(b'(') {
            self.bracketed(Frame::Statements)?;
        }
        if in_code
            && self.peek() == Some(b':')
            && self.after(1).starts_with(|next| is_space(next) || next == '{')
        {
            self.descend()?;
            self.mark(marks::ARGUMENT_COLON, 1);
            return Ok(Next::Term);
        }
        Ok(Next::Operator)
    }
}
