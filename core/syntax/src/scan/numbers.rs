//! Numbers and versions. They stay as text: the compiler works out their values.

use super::{Next, Parsed, Scanner, hinted_error, syntax_error};
use super::{Token, marks};
use crate::ast::ExprKind;
use crate::operators::TERM;

impl Scanner<'_> {
    pub(super) fn number(&mut self) -> Parsed<Next> {
        let length = self.number_length()?;
        self.literal(length, ExprKind::Number(self.rest()[..length].into()))
    }

    pub(super) fn number_length(&self) -> Parsed<usize> {
        let text = self.rest().as_bytes();
        let radix = match text {
            [b'0', b'x', ..] => 16,
            [b'0', b'd', ..] => 10,
            [b'0', b'o', ..] => 8,
            [b'0', b'b', ..] => 2,
            _ => return self.decimal_length(),
        };
        let start = 2 + usize::from(text.get(2) == Some(&b'_'));
        match skip_digits(text, start, radix) {
            length if length == start => Err(syntax_error(self.ahead(2), "expected digits after this radix")),
            length => Ok(length),
        }
    }

    fn decimal_length(&self) -> Parsed<usize> {
        let text = self.rest().as_bytes();
        let mut length = skip_digits(text, 0, 10);
        match &text[length..] {
            [b'.', b'0'..=b'9', ..] => length = skip_digits(text, length + 1, 10),
            [b'.'] | [b'.', b' ' | b'\t' | b';' | b')' | b',' | b'\r' | b'\n', ..] => {
                let message = "a decimal point must be followed by a digit";
                return Err(hinted_error(self.ahead(length + 1), message, "add a 0, or remove the point"));
            }
            _ => {}
        }
        match &text[length..] {
            [b'e' | b'E', b'0'..=b'9', ..] => length = skip_digits(text, length + 1, 10),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => length = skip_digits(text, length + 2, 10),
            _ => {}
        }
        Ok(length)
    }

    /// Scans `:16<FF>`, whose radix has `digits` digits.
    pub(super) fn radix_number(&mut self, digits: usize) -> Parsed<Next> {
        let after = self.after(1 + digits);
        if after.starts_with(['(', '[']) {
            self.token(marks::PREFIX, 1 + digits, Token::Unary(self.rest()[..=digits].into(), TERM));
            return Ok(Next::Term);
        }
        match after.find('>').filter(|_| after.starts_with('<')) {
            Some(end) => {
                let length = digits + end + 2;
                self.literal(length, ExprKind::Number(self.rest()[..length].into()))
            }
            None => Err(hinted_error(
                self.ahead(1 + digits),
                "this radix has no number",
                "write it as in :16<FF>",
            )),
        }
    }

    /// The length of the version that starts here, with its `v`.
    pub(super) fn version_length(&self) -> Option<usize> {
        let text = self.rest().as_bytes();
        let [b'v', b'0'..=b'9', ..] = text else { return None };
        let in_part =
            |index| text.get(index).is_some_and(|byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'*');
        let mut length = 1;
        while in_part(length) || (text.get(length) == Some(&b'.') && in_part(length + 1)) {
            length += 1;
        }
        (length >= self.word().len()).then(|| length + usize::from(text.get(length) == Some(&b'+')))
    }
}

/// The index after the digits at `index`, which single underscores may separate.
fn skip_digits(text: &[u8], mut index: usize, radix: u32) -> usize {
    let is_digit = |index| text.get(index).is_some_and(|&byte| char::from(byte).is_digit(radix));
    while is_digit(index) {
        index += if text.get(index + 1) == Some(&b'_') && is_digit(index + 2) { 2 } else { 1 };
    }
    index
}
