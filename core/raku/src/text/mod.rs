//! Raku's string operations on plain text. Knows nothing of the VM.

mod graphemes;
pub(crate) mod sprintf;
mod succession;
#[cfg(test)]
mod tests;
pub(crate) mod unicode;

pub(crate) use graphemes::{Graphemes, count};
pub(crate) use succession::{predecessor, successor};

use alloc::string::String;
use core::fmt::Write;

/// `Str.raku`: a literal in double quotes that gives `text` back.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (index, character) in text.char_indices() {
        match character {
            '$' | '@' | '%' | '&' | '{' | '"' | '\\' => quoted.extend(['\\', character]),
            '\0' => quoted.push_str("\\0"),
            '\u{8}' => quoted.push_str("\\b"),
            '\t' => quoted.push_str("\\t"),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            _ if character.is_control() || is_stray_mark(&text[..index], character) => {
                let _ = write!(quoted, "\\x[{:X}]", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A combining mark with nothing to sit on would join the quote or the escape before it.
fn is_stray_mark(before: &str, character: char) -> bool {
    !character.is_ascii()
        && before.chars().next_back().is_none_or(char::is_control)
        && count(&String::from_iter(['a', character])) == 1
}

/// `Str.tc`: the first character in title case, the rest as it is.
pub(crate) fn title_case(text: &str) -> String {
    let mut characters = text.chars();
    let first = match characters.next() {
        Some('Ǆ'..='ǆ') => "ǅ".into(),
        Some('Ǉ'..='ǉ') => "ǈ".into(),
        Some('Ǌ'..='ǌ') => "ǋ".into(),
        Some('Ǳ'..='ǳ') => "ǲ".into(),
        // A ligature becomes several letters, of which only the first is a capital.
        first => {
            let mut capitals = first.into_iter().flat_map(char::to_uppercase);
            capitals.next().into_iter().chain(capitals.flat_map(char::to_lowercase)).collect::<String>()
        }
    };
    first + characters.as_str()
}

/// `Str.fc`: a form in which strings that differ only in case are equal.
pub(crate) fn fold_case(text: &str) -> String {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

pub(crate) fn flip(text: &str) -> String {
    let graphemes = Graphemes::new(text);
    (0..graphemes.len()).rev().map(|position| graphemes.slice(position, position + 1)).collect()
}

pub(crate) fn is_newline(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// `text` without the one line ending that it may finish with.
pub(crate) fn chomp(text: &str) -> &str {
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix(is_newline)).unwrap_or(text)
}

/// The lines of `text`, each with its ending.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let mut length = text.split_inclusive(is_newline).next()?.len();
        length += usize::from(text[..length].ends_with('\r') && text[length..].starts_with('\n'));
        let line;
        (line, text) = text.split_at(length);
        Some(line)
    })
}

/// Whether it has only characters that no normalization changes or joins to their neighbours: the Latin letters,
/// and the common punctuation and symbols.
#[inline]
pub(crate) fn is_surely_normal(text: &str) -> bool {
    let is_stable = |it| matches!(it, '\0'..='\u{2ff}' | 'Α'..='ω' | '\u{2010}'..='\u{20cf}' | '←'..='\u{2328}' | '\u{232b}'..='\u{2adb}' | '｟'..='･' | '\u{1f000}'..='\u{1faff}');
    text.is_ascii() || text.chars().all(is_stable)
}
