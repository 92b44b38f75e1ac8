//! Heredocs, whose bodies come after the line that they are used on.

use super::{
    Next, Parsed, Scanner, Token, hinted_error, marks,
    quotes::{Delimiters, Features, words},
    space::is_space,
    span,
    strings::next_column,
};
use crate::ast::ExprKind;
use alloc::{format, string::String};
use session::Span;

pub struct PendingHeredoc {
    terminator: String,
    features: Features,
    /// The index of the token that stands for it.
    token: usize,
    opener: Span,
}

impl Scanner<'_> {
    pub(super) fn heredoc(
        &mut self,
        start: usize,
        delimiters: &Delimiters,
        features: Features,
    ) -> Parsed<Next> {
        let terminator = self.raw_text(delimiters, "heredoc's terminator")?.trim().into();
        self.heredocs.push(PendingHeredoc {
            terminator,
            features,
            token: self.tokens.len(),
            opener: span(start, self.at),
        });
        self.mark_from(start, marks::HEREDOC);
        self.tokens.push((start, None));
        Ok(Next::Operator)
    }

    /// Scans the bodies that are due, from the start of a line.
    pub(super) fn heredoc_bodies(&mut self) -> Parsed<()> {
        if !self.heredocs.is_empty() {
            for heredoc in core::mem::take(&mut self.heredocs) {
                self.heredoc_body(&heredoc)?;
            }
        }
        Ok(())
    }

    fn heredoc_body(&mut self, heredoc: &PendingHeredoc) -> Parsed<()> {
        let (start, whole) = (self.at, self.text);
        let mut end = start;
        let last_line = self.rest().split_inclusive('\n').find(|line| {
            let is_last = line.trim_matches(is_space) == heredoc.terminator;
            end += if is_last { 0 } else { line.len() };
            is_last
        });
        let Some(last_line) = last_line else {
            let hint = format!("end it with a line that holds only {}", heredoc.terminator);
            return Err(hinted_error(heredoc.opener, "this heredoc is never closed", &hint));
        };
        let indent = last_line.trim_end().chars().take_while(|&space| is_space(space)).fold(0, next_column);
        self.text = &whole[..end];
        let token = match self.quoted_text(None, heredoc.features, indent)? {
            Some(text) if heredoc.features.has(Features::WORDS) => {
                Token::Literal(words(&text, span(start, end), heredoc.features)?)
            }
            Some(text) => Token::Literal(ExprKind::Str(text)),
            None => {
                let mut marked = self.marked[start..end].to_vec();
                marked.push(marks::END_OF_TEXT);
                self.marked[start..end].fill(b' ');
                Token::Heredoc { start, marked }
            }
        };
        self.tokens[heredoc.token].1 = Some(token);
        self.text = whole;
        self.at = end + last_line.len();
        Ok(())
    }
}
