//! Backslash sequences.

use super::{
    Parsed, Scanner, hinted_error, not_supported,
    quotes::{Delimiters, Features},
    span, syntax_error,
};
use alloc::{format, string::String};

impl Scanner<'_> {
    /// Adds what the backslash here stands for to `text`, unless it stands for itself.
    pub(super) fn escape(
        &mut self,
        delimiters: Option<&Delimiters>,
        features: Features,
        text: &mut String,
    ) -> Parsed<bool> {
        let Some(letter) = self.after(1).chars().next() else { return Ok(false) };
        let start = self.at;
        let is_delimiter =
            delimiters.is_some_and(|delimiters| [delimiters.open, delimiters.close].contains(&letter));
        let is_full = features.has(Features::BACKSLASHES);
        if !(is_full || (features.has(Features::SINGLE) && (is_delimiter || letter == '\\'))) {
            return Ok(false);
        }
        self.at += 1 + letter.len_utf8();
        text.push(match letter {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            '0' => '\0',
            'a' => '\x07',
            'b' => '\x08',
            'e' => '\x1b',
            'f' => '\x0c',
            'x' => return self.code_points(start, 16, text),
            'o' => return self.code_points(start, 8, text),
            'c' if let Some(control @ b'?'..=b'_') = self.peek().filter(|&byte| byte != b'[') => {
                self.at += 1;
                char::from(control ^ 64)
            }
            'c' => return self.code_points(start, 10, text),
            '\r' if self.peek() == Some(b'\n') => return Ok(true),
            _ if letter.is_alphanumeric() => {
                let message = format!("'\\{letter}' is not an escape sequence");
                return Err(hinted_error(span(start, self.at), &message, "for a backslash, write two"));
            }
            _ => letter,
        });
        Ok(true)
    }

    /// Scans the `41` or `[41, 42]` of the escape at `start`.
    pub(super) fn code_points(&mut self, start: usize, radix: u32, text: &mut String) -> Parsed<bool> {
        let rest = self.rest();
        let numbers = match rest.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
            Some((numbers, _)) => {
                self.at += 2;
                numbers
            }
            None => &rest[..rest.find(|digit: char| !digit.is_digit(radix)).unwrap_or(rest.len())],
        };
        self.at += numbers.len();
        let place = span(start, self.at);
        for number in numbers.split(',').map(str::trim) {
            match u32::from_str_radix(number, radix).map(char::from_u32) {
                Ok(Some(character)) => text.push(character),
                Err(_) if radix == 10 => text.push(
                    self.surroundings
                        .character_named(number)
                        .ok_or_else(|| not_supported(place, &format!("the character name '{number}'")))?,
                ),
                _ => {
                    return Err(syntax_error(place, "this escape sequence is not the number of a character"));
                }
            }
        }
        Ok(true)
    }
}
