//! Words for the places where the grammar could not go on.

use super::{grammar::Rule, hinted_error, span, syntax_error};
use crate::Refusal;
use alloc::{boxed::Box, format};
use session::Span;

/// The text around a fault. `marked` starts at `offset` in `source`, and `at` is a position in `marked`.
pub(super) struct Fault<'a> {
    pub source: &'a str,
    pub marked: &'a [u8],
    pub offset: usize,
    pub at: usize,
}

impl Fault<'_> {
    /// Nothing, if `rule` is not a fault.
    pub fn explain(&self, rule: Rule) -> Option<Box<Refusal>> {
        let (expected, hint) = match rule {
            Rule::unexpected => return Some(self.unexpected()),
            Rule::missing_term => ("a value", None),
            Rule::missing_block => ("a block", Some("a block is code between { and }")),
            Rule::missing_name => ("a name", None),
            Rule::missing_type => ("the name of a type or a trait", None),
            Rule::missing_variable => ("a variable", Some("a variable's name starts with $, @, % or &")),
            Rule::missing_value => ("'=' and the constant's value", None),
            Rule::missing_condition => ("'while' or 'until'", None),
            Rule::missing_otherwise => ("'!!'", Some("Raku's conditional is written 'test ?? yes !! no'")),
            _ => return None,
        };
        let (previous, next) = (self.previous(), self.next());
        let (place, message) = match self.text(next) {
            "" => (
                previous,
                format!("expected {expected} after '{}', but the program ends", self.text(previous)),
            ),
            found => {
                (next, format!("expected {expected} after '{}', but found '{found}'", self.text(previous)))
            }
        };
        let hint = match (rule, self.text(previous), self.text(next)) {
            (_, "else", "if") => Some("write 'elsif' instead of 'else if'"),
            (Rule::missing_block, _, "extends" | "isa") => Some("a class inherits with 'is'"),
            (Rule::missing_block, _, "implements" | "with") => Some("a class takes on a role with 'does'"),
            (Rule::missing_block, "}", _) => Some(
                "that { } was read as a subscript or an argument: put a space before it, or () after a call",
            ),
            _ => hint,
        };
        let refusal =
            hint.map_or_else(|| syntax_error(place, &message), |hint| hinted_error(place, &message, hint));
        Some(match rule {
            Rule::missing_block | Rule::missing_value | Rule::missing_condition => {
                refusal.thrown_as("X::Syntax::Missing")
            }
            Rule::missing_variable => refusal.thrown_as("X::Syntax::Malformed"),
            _ => refusal,
        })
    }

    fn unexpected(&self) -> Box<Refusal> {
        let (previous, next) = (self.previous(), self.next());
        let found = self.text(next);
        let between = self.source.get(previous.end as usize..next.start as usize).unwrap_or_default();
        let is_operator =
            matches!(self.marked.get(self.at), Some(b'I' | b'W' | b'A' | b'O' | b',' | b':' | b'D'));
        match found {
            "else" | "elsif" | "orwith" => {
                syntax_error(next, &format!("this '{found}' follows no 'if' block"))
            }
            _ if is_operator => syntax_error(next, &format!("expected a value before '{found}'")),
            _ if between.contains('\n') => {
                let message = format!("missing semicolon before '{found}'");
                hinted_error(previous, &message, "end the statement with ';'")
            }
            _ if self.text(previous) == "}" => hinted_error(
                next,
                &format!("unexpected '{found}' after a block"),
                "a block ends a statement only at the end of a line; add ';' after the '}'",
            ),
            "?" => hinted_error(next, "unexpected '?'", "Raku's conditional is written 'test ?? yes !! no'"),
            _ => hinted_error(
                next,
                &format!("unexpected '{found}' after '{}'", self.text(previous)),
                "an operator, a comma or a semicolon may be missing",
            ),
        }
    }

    fn next(&self) -> Span {
        let rest = self.marked.get(self.at..self.marked.len() - 1).unwrap_or_default();
        let continues = |byte: &&u8| match rest.first() {
            Some(b'a'..=b'z') => byte.is_ascii_lowercase(),
            _ => matches!(byte, b'_' | b'.'),
        };
        let length = if rest.is_empty() { 0 } else { 1 + rest[1..].iter().take_while(continues).count() };
        self.on_boundaries(self.at, self.at + length)
    }

    fn previous(&self) -> Span {
        let before = self.marked[..self.at].trim_ascii_end();
        let start = match before.last() {
            Some(b'a'..=b'z') => {
                before.iter().rposition(|byte| !byte.is_ascii_lowercase()).map_or(0, |index| index + 1)
            }
            _ => before.iter().rposition(|&byte| byte != b'_').unwrap_or(0),
        };
        let is_self_call = before.get(..=start).is_some_and(|text| text.ends_with(b"V."));
        self.on_boundaries(start - usize::from(is_self_call), before.len())
    }

    fn on_boundaries(&self, start: usize, end: usize) -> Span {
        let source = self.source;
        span(source.floor_char_boundary(self.offset + start), source.ceil_char_boundary(self.offset + end))
    }

    /// At most the start of the token's first line.
    fn text(&self, place: Span) -> &str {
        let text = self.source.get(place.start as usize..place.end as usize).unwrap_or_default();
        let line = text.lines().next().unwrap_or_default();
        &line[..line.floor_char_boundary(40)]
    }
}
