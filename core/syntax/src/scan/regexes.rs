//! Where a regex ends. Its pattern stays as text.

use super::{
    Next, Parsed, Scanner, Token, marks,
    quotes::{Delimiters, Features},
    syntax_error,
};
use crate::ast::{ExprKind, Operator};
use alloc::{boxed::Box, string::String, vec::Vec};

impl Scanner<'_> {
    /// Scans from the opening delimiter. `keyword` is `rx`, `m`, `s` or one of their variants.
    pub(super) fn regex(&mut self, start: usize, keyword: &str, mut adverbs: Vec<String>) -> Parsed<Next> {
        let opener = self.at;
        let Some(delimiters) = Delimiters::at(self.rest()) else { return Ok(Next::Term) };
        if keyword.len() == 2 && keyword.ends_with('s') {
            adverbs.push("s".into());
        }
        let pattern = self.pattern(&delimiters)?;
        if !keyword.starts_with(['s', 'S']) {
            return self
                .literal_from(start, ExprKind::Regex { pattern, adverbs, immediate: keyword != "rx" });
        }
        let replacement = Box::new(ExprKind::Whatever.at(self.here()));
        let in_place = keyword.starts_with('s');
        let token = Token::Incomplete(ExprKind::Substitution { pattern, adverbs, replacement, in_place });
        if delimiters.nests() {
            let after = self.rest().trim_start();
            if self.operators.infix(after).is_some_and(|found| matches!(found.operator, Operator::Assign(_)))
            {
                return Err(super::not_supported(
                    super::span(start, self.at),
                    "substituting with an assignment operator",
                ));
            }
            if !after.starts_with('=') {
                return Err(syntax_error(
                    super::span(start, self.at),
                    "expected '=' and a replacement after this",
                ));
            }
            self.at = self.text.len() - after.len() + 1;
            self.token_from(start, marks::PREFIX, token);
            return Ok(Next::Term);
        }
        self.token_from(start, marks::QUOTE_START, token);
        let text_start = self.at;
        if let Some(text) =
            self.quoted_text(Some(&delimiters), Features::DOUBLE, 0)?.filter(|_| self.at > text_start)
        {
            self.token_from(text_start, marks::TEXT, Token::Literal(ExprKind::Str(text)));
        }
        let length = delimiters
            .closes(self.rest())
            .ok_or_else(|| self.unclosed_quote(opener, &delimiters, "substitution"))?;
        self.mark(marks::QUOTE_END, length);
        Ok(Next::Operator)
    }

    fn pattern(&mut self, delimiters: &Delimiters) -> Parsed<String> {
        let opener = self.at;
        self.at += delimiters.open_length();
        let start = self.at;
        let mut open = 0;
        // The closer of the quote, class, code or comment that hides delimiters for now.
        let mut hidden_until = None;
        let mut in_assertion = false;
        while let Some(character) = self.peek_char() {
            let mut length = character.len_utf8();
            if character == '\\' && hidden_until != Some('\n') {
                length += self.after(1).chars().next().map_or(0, char::len_utf8);
            } else if let Some(closer) = hidden_until {
                hidden_until = (character != closer).then_some(closer);
            } else if character == '[' && in_assertion {
                hidden_until = Some(']');
            } else if let Some(closer) = delimiters.closes(self.rest()) {
                if open == 0 {
                    let pattern = self.text[start..self.at].replace("\r\n", "\n");
                    self.at += closer;
                    return Ok(pattern);
                }
                open -= 1;
            } else if delimiters.opens(self.rest()).is_some() {
                open += 1;
            } else {
                match character {
                    '\'' | '"' => hidden_until = Some(character),
                    '{' => hidden_until = Some('}'),
                    '#' => hidden_until = Some('\n'),
                    '<' => {
                        in_assertion =
                            self.after(1).trim_start_matches(['?', '!']).starts_with(['[', '-', '+', ':'])
                    }
                    '>' => in_assertion = false,
                    _ => {}
                }
            }
            self.at += length;
        }
        Err(self.unclosed_quote(opener, delimiters, "regex"))
    }
}
