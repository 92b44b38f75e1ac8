//! Looking at the text from where the scan is, and marking it as the scan moves on.

use super::{Next, Parsed, Scanner, Token, identifier_length, marks, span};
use crate::ast::ExprKind;
use session::Span;

impl<'a> Scanner<'a> {
    pub(super) fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub(super) fn after(&self, length: usize) -> &'a str {
        self.text.get(self.at + length..).unwrap_or_default()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(super) fn peek_char(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// The identifier that starts here, or nothing.
    pub(super) fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..identifier_length(rest)]
    }

    pub(super) fn here(&self) -> Span {
        self.ahead(self.peek_char().map_or(0, char::len_utf8))
    }

    pub(super) fn ahead(&self, length: usize) -> Span {
        span(self.at, self.at + length)
    }

    /// Passes ASCII text on to the grammar as it is.
    pub(super) fn keep(&mut self, length: usize) {
        let range = self.at..self.at + length;
        self.marked[range.clone()].copy_from_slice(&self.text.as_bytes()[range]);
        self.at += length;
    }

    pub(super) fn mark(&mut self, mark: u8, length: usize) {
        self.at += length;
        self.mark_from(self.at - length, mark);
    }

    pub(super) fn mark_from(&mut self, start: usize, mark: u8) {
        if let [first, padding @ ..] = &mut self.marked[start..self.at] {
            *first = mark;
            padding.fill(marks::PADDING);
        }
    }

    pub(super) fn token(&mut self, mark: u8, length: usize, token: Token) {
        self.at += length;
        self.token_from(self.at - length, mark, token);
    }

    pub(super) fn token_from(&mut self, start: usize, mark: u8, token: Token) {
        self.mark_from(start, mark);
        self.tokens.push((start, Some(token)));
    }

    pub(super) fn literal(&mut self, length: usize, kind: ExprKind) -> Parsed<Next> {
        self.at += length;
        self.literal_from(self.at - length, kind)
    }

    pub(super) fn literal_from(&mut self, start: usize, kind: ExprKind) -> Parsed<Next> {
        self.note_enum_values(start, &kind);
        self.token_from(start, marks::LITERAL, Token::Literal(kind));
        Ok(Next::Operator)
    }
}
