//! Terms that start with a sigil.

use super::{
    Frame, Next, Parsed, Scanner, hinted_error, identifier_length, marks,
    names::{name_length, routine_name_length, starts_identifier},
    syntax_error,
};
use crate::ast::{ExprKind, Index};
use crate::scan::Token;
use alloc::{boxed::Box, vec::Vec};

pub const SIGILS: [char; 4] = ['$', '@', '%', '&'];

impl Scanner<'_> {
    /// Scans what starts with a sigil.
    pub(super) fn variable(&mut self, in_code: bool) -> Parsed<Next> {
        let start = self.at;
        let (rest, after) = (self.rest(), self.after(1));
        let length = variable_length(rest);
        if after[length - 1..].starts_with("::(") {
            return self.package_suffix(length);
        }
        if length > 1 {
            self.mark(marks::VARIABLE, length);
            if after.starts_with('.') {
                self.marked[start + 1] = b'.';
                return self.method_arguments(in_code);
            }
            return Ok(Next::Operator);
        }
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        match after.chars().next() {
            Some('[') if rest.starts_with('&') => {
                let found = self
                    .operators
                    .infix(&after[1..])
                    .filter(|found| after[1 + found.length..].starts_with(']'));
                let found = found
                    .ok_or_else(|| syntax_error(self.ahead(2), "expected an infix operator after '&['"))?;
                self.literal(found.length + 3, ExprKind::OperatorRoutine(found.operator))
            }
            Some('0'..='9') => self.capture_variable(1 + digits, ExprKind::Number(after[..digits].into())),
            Some('<') if after[1 + identifier_length(&after[1..])..].starts_with('>') => {
                let name = &after[1..=identifier_length(&after[1..])];
                self.capture_variable(name.len() + 3, ExprKind::Str(name.into()))
            }
            Some('<') => {
                self.token(marks::LITERAL, 1, Token::Literal(ExprKind::Variable("$/".into())));
                self.angles().map(|_| Next::Operator)
            }
            Some('#') if starts_identifier(&after[1..]) => {
                Err(hinted_error(self.ahead(2), "'$#' is not a Raku variable", "write '@array.end' instead"))
            }
            Some('(' | '[' | '{') => {
                self.keep(1);
                self.bracketed(Frame::Statements).map(|()| Next::Operator)
            }
            Some('$' | '@' | '%' | '&') if !after.starts_with("&&") && !after.starts_with("%%") => {
                self.descend()?;
                self.keep(1);
                let next = self.variable(in_code)?;
                self.depth -= 1;
                Ok(next)
            }
            _ => {
                self.mark(marks::VARIABLE, 1);
                Ok(Next::Operator)
            }
        }
    }

    /// Scans `$0` or `$<name>`.
    fn capture_variable(&mut self, length: usize, key: ExprKind) -> Parsed<Next> {
        let place = self.ahead(length);
        let index = ExprKind::Index(Box::new(Index {
            target: ExprKind::Variable("$/".into()).at(place),
            associative: matches!(key, ExprKind::Str(_)),
            index: Some(key.at(place)),
            adverbs: Vec::new(),
            hyper: false,
        }));
        match self.peek_char() {
            Some(sigil @ ('@' | '%')) => {
                self.literal(length, ExprKind::Contextualize { sigil, operand: Box::new(index.at(place)) })
            }
            _ => self.literal(length, index),
        }
    }
}

/// The length of the variable that starts `text`, which starts with a sigil. A lone sigil has length one.
pub fn variable_length(text: &str) -> usize {
    let after = &text[1..];
    let twigil = if after.starts_with("::") {
        2
    } else {
        usize::from(after.starts_with(['!', '.', '*', '?', '^', ':', '=', '~']))
    };
    let twigil = twigil + usize::from(after.starts_with(".^"));
    let name = &after[twigil..];
    match if text.starts_with('&') { routine_name_length(name) } else { name_length(name) } {
        0 if text.starts_with('$') && after.starts_with(['/', '!']) => 2,
        0 if text.starts_with("$¢") => 3,
        0 => 1,
        length => 1 + twigil + length,
    }
}
