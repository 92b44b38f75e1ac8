//! Sets of characters: `\d`, `<alpha>`, `<[a..z] - [aeiou]>`.

use crate::number::Number;
use crate::text::is_newline;
use alloc::vec;
use alloc::vec::Vec;

type Test = fn(char) -> bool;

/// Starts empty, or full if the first term subtracts; each term in turn adds or subtracts.
#[derive(Clone, Debug, Default)]
pub(super) struct Class {
    pub terms: Vec<(bool, Member)>,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Member {
    Range(char, char),
    /// The characters for which the test gives this answer.
    Where(Test, bool),
}

impl Class {
    pub fn of(member: Member) -> Self {
        Self { terms: vec![(true, member)], ignore_case: false }
    }

    pub fn contains(&self, grapheme: &str) -> bool {
        let mut characters = if grapheme == "\r\n" { "\n" } else { grapheme }.chars();
        let Some(base) = characters.next() else { return false };
        let bare = characters.next().is_none();
        let initially = self.terms.first().is_some_and(|(adds, _)| !adds);
        self.terms.iter().fold(initially, |inside, (adds, member)| {
            let found = match *member {
                Member::Where(test, answer) => test(base) == answer,
                Member::Range(first, last) => {
                    let within = |character| bare && (first..=last).contains(&character);
                    within(base)
                        || self.ignore_case && base.to_lowercase().chain(base.to_uppercase()).any(within)
                }
            };
            if found { *adds } else { inside }
        })
    }
}

fn is_digit(character: char) -> bool {
    Number::digit_value(character, 10).is_some()
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !character.is_numeric()
}

pub(super) fn is_word(character: char) -> bool {
    is_letter(character) || character == '_' || is_digit(character)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && !is_newline(character)
}

/// Unicode's punctuation, as far as the Latin, general and East Asian blocks go.
fn is_punctuation(character: char) -> bool {
    "!\"#%&'()*,-./:;?@[\\]_{}¡§«¶·»¿".contains(character)
        || matches!(character, '‐'..='‧' | '‰'..='⁃' | '⁅'..='⁑' | '⁓'..='⁞' | '、'..='〃' | '〈'..='】' | '｡'..='･')
}

/// The class that a backslash and `letter` stand for. A capital gives the complement.
pub(super) fn escaped(letter: char) -> Option<Member> {
    let test: Test = match letter.to_ascii_lowercase() {
        'd' => is_digit,
        'w' => is_word,
        's' => char::is_whitespace,
        'h' => is_blank,
        'n' | 'v' => is_newline,
        't' => |character| character == '\t',
        'r' => |character| character == '\r',
        'f' => |character| character == '\u{C}',
        'e' => |character| character == '\u{1B}',
        '0' => |character| character == '\0',
        _ => return None,
    };
    Some(Member::Where(test, !letter.is_ascii_uppercase()))
}

/// A built-in rule such as `alpha`, or a Unicode property such as `:Lu`.
pub(super) fn named(name: &str) -> Option<Member> {
    let (property, negated) =
        name.strip_prefix(":!").map_or((name.strip_prefix(':'), false), |rest| (Some(rest), true));
    let test: Test = match (name, property.unwrap_or_default()) {
        ("alpha", _) => |character| is_letter(character) || character == '_',
        ("alnum", _) => is_word,
        ("blank", _) => is_blank,
        ("xdigit", _) => |character| character.is_ascii_hexdigit(),
        ("graph", _) => |character| is_word(character) || is_punctuation(character),
        ("print", _) => |character| !character.is_control(),
        ("digit", _) | (_, "Nd" | "digit") => is_digit,
        ("upper", _) | (_, "Lu" | "Upper" | "Uppercase" | "Uppercase_Letter") => char::is_uppercase,
        ("lower", _) | (_, "Ll" | "Lower" | "Lowercase" | "Lowercase_Letter") => char::is_lowercase,
        ("space", _) | (_, "White_Space" | "space") => char::is_whitespace,
        ("punct", _) | (_, "P" | "Punctuation" | "punct") => is_punctuation,
        ("cntrl", _) | (_, "Cc" | "Control") => char::is_control,
        (_, "L" | "Letter") => is_letter,
        (_, "Alpha" | "Alphabetic" | "alpha") => char::is_alphabetic,
        (_, "N" | "Number") => char::is_numeric,
        (_, "ASCII") => |character| character.is_ascii(),
        _ => return None,
    };
    Some(Member::Where(test, !negated))
}
