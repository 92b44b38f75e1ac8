//! Whitespace, comments and Pod, all of which the grammar sees as spaces.

use super::{Parsed, Scanner, hinted_error, identifier_length, marks, quotes::Delimiters};
use crate::ast::DocComment;
use alloc::format;
use alloc::vec::Vec;

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// Whether `text` starts with `token` and then any kind of space.
pub fn starts_spaced(text: &str, token: &str) -> bool {
    text.strip_prefix(token).is_some_and(|after| after.starts_with(is_space))
}

impl Scanner<'_> {
    /// Skips whitespace, and says whether that crossed the end of a line.
    pub(super) fn space(&mut self) -> Parsed<bool> {
        let mut crossed_line = false;
        while let Some(byte) = self.peek() {
            match byte {
                b' ' | b'\t' | b'\r' | 0x0b | 0x0c => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    crossed_line = true;
                    self.heredoc_bodies()?;
                }
                b'\\' if self.text[..self.at].ends_with(is_space) && self.after(1).starts_with(is_space) => {
                    self.at += 1
                }
                b'#' => self.comment()?,
                b'=' if identifier_length(self.after(1)) > 0 && self.at_line_start() => self.pod()?,
                0x80.. => match self.peek_char().filter(|&character| is_space(character)) {
                    Some(character) => self.at += character.len_utf8(),
                    None => break,
                },
                _ => break,
            }
        }
        Ok(crossed_line)
    }

    /// Skips a backslash and the whitespace that it hides, if they are here.
    pub(super) fn unspace(&mut self) -> Parsed<()> {
        let start = self.at;
        while self.peek() == Some(b'\\')
            && self.after(1).starts_with(|next| is_space(next) || matches!(next, '#' | '.' | '(' | '['))
        {
            self.at += 1;
            self.space()?;
        }
        self.marked[start..self.at].fill(marks::UNSPACE);
        Ok(())
    }

    fn at_line_start(&self) -> bool {
        let before =
            self.text[..self.at].trim_end_matches(|character| character != '\n' && is_space(character));
        before.is_empty() || before.ends_with('\n')
    }

    pub(super) fn comment(&mut self) -> Parsed<()> {
        let (start, kind) = (self.at as u32, self.after(1).chars().next());
        let delimiters = self.after(1).strip_prefix(['`', '|', '=']).and_then(Delimiters::at);
        let text = match delimiters.filter(Delimiters::nests) {
            Some(delimiters) => {
                self.at += 2;
                Some(self.raw_text(&delimiters, "comment")?)
            }
            None => {
                let line = self.rest().split('\n').next().unwrap_or_default();
                self.at += line.len();
                line.get(2..).filter(|text| text.starts_with(is_space))
            }
        };
        if let (Some(kind @ ('|' | '=')), Some(text)) = (kind, text) {
            self.comments.push(DocComment {
                is_leading: kind == '|',
                text: Vec::from_iter(text.split_whitespace()).join(" "),
                start,
            });
        }
        Ok(())
    }

    fn pod(&mut self) -> Parsed<()> {
        let mut lines = self.rest().split_inclusive('\n');
        let first = lines.next().unwrap_or_default();
        let opener = self.ahead(first.trim_end().len());
        self.at += first.len();
        match directive(first) {
            (Some("=finish"), _) | (Some("=begin"), Some("finish")) => self.at = self.text.len(),
            (Some("=begin"), Some(name)) => {
                let mut open = 1;
                while open > 0 {
                    let Some(line) = lines.next() else {
                        let hint = format!("end it with '=end {name}'");
                        return Err(hinted_error(opener, "this Pod block is never closed", &hint));
                    };
                    self.at += line.len();
                    match directive(line) {
                        (Some("=begin"), Some(other)) if other == name => open += 1,
                        (Some("=end"), Some(other)) if other == name => open -= 1,
                        _ => {}
                    }
                }
            }
            _ => {
                let in_paragraph = |line: &&str| directive(line).0.is_some_and(|word| !word.starts_with('='));
                self.at += lines.take_while(in_paragraph).map(str::len).sum::<usize>();
            }
        }
        Ok(())
    }
}

fn directive(line: &str) -> (Option<&str>, Option<&str>) {
    let mut words = line.split_whitespace();
    (words.next(), words.next())
}
