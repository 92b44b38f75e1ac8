//! Sets of characters: `\d`, `<:Lu>`, `<[a..z] - [aeiou]>`.

use super::Subject;
use crate::text::unicode::{self, Property};
use crate::text::{fold_case, is_newline};
use alloc::{string::String, vec::Vec};
use syntax::regex::{self as tree, Folding};

#[derive(Clone)]
pub(crate) struct Class {
    /// The answer for each ASCII character.
    ascii: u128,
    terms: Vec<(bool, Member)>,
    folding: Folding,
}

#[derive(Clone)]
enum Member {
    Range(char, char),
    Grapheme(String),
    /// The characters for which it gives this answer.
    Where(Property, bool),
}

impl Class {
    /// Or else the name of a property that is not known.
    pub fn new(written: &tree::Class) -> Result<Self, String> {
        let mut terms = Vec::new();
        for (adds, member) in &written.terms {
            terms.push((
                *adds,
                match member {
                    &tree::Member::Range(first, last) => Member::Range(first, last),
                    &tree::Member::Escape(letter) => {
                        Member::Where(escaped(letter), !letter.is_ascii_uppercase())
                    }
                    tree::Member::Property { name, negated } => {
                        Member::Where(Property::named(name).ok_or_else(|| name.clone())?, !negated)
                    }
                },
            ));
        }
        Ok(Self::of(terms, written.folding))
    }

    pub fn of_grapheme(grapheme: &str, folding: Folding) -> Self {
        match grapheme.as_bytes() {
            &[byte] if folding == Folding::default() => Self { ascii: 1 << byte, terms: Vec::new(), folding },
            _ => Self::of([(true, Member::Grapheme(folded(grapheme, folding)))].into(), folding),
        }
    }

    fn of(terms: Vec<(bool, Member)>, folding: Folding) -> Self {
        let class = Self { ascii: 0, terms, folding };
        let has = |byte: u8| class.contains(char::from(byte).encode_utf8(&mut [0]));
        Self { ascii: (0..128).fold(0, |set, byte| set | (u128::from(has(byte)) << byte)), ..class }
    }

    #[inline]
    pub fn accepts(&self, text: &Subject, position: usize) -> bool {
        match text.ascii(position) {
            Some(byte) => self.ascii & (1 << (byte & 127)) != 0,
            None => text.get(position).is_some_and(|grapheme| self.contains(grapheme)),
        }
    }

    fn contains(&self, grapheme: &str) -> bool {
        let mut characters = if grapheme == "\r\n" { "\n" } else { grapheme }.chars();
        let Some(first) = characters.next() else { return false };
        let (base, is_bare) = if self.folding.marks {
            (unicode::base(grapheme), true)
        } else {
            (first, grapheme.len() == first.len_utf8())
        };
        let initially = self.terms.first().is_some_and(|(adds, _)| !adds);
        self.terms.iter().fold(initially, |inside, (adds, member)| {
            let found = match member {
                Member::Where(property, answer) => property.holds_for(base) == *answer,
                Member::Grapheme(wanted) if grapheme.len() == 1 && self.folding.case => {
                    wanted.eq_ignore_ascii_case(grapheme)
                }
                Member::Grapheme(wanted) => *wanted == folded(grapheme, self.folding),
                &Member::Range(first, last) => {
                    let within = |character| is_bare && (first..=last).contains(&character);
                    within(base)
                        || self.folding.case && base.to_lowercase().chain(base.to_uppercase()).any(within)
                }
            };
            if found { *adds } else { inside }
        })
    }
}

pub(crate) fn folded(grapheme: &str, folding: Folding) -> String {
    let bare = if folding.marks { unicode::base(grapheme).into() } else { String::from(grapheme) };
    if folding.case { fold_case(&bare) } else { bare }
}

fn escaped(letter: char) -> Property {
    Property::Test(match letter.to_ascii_lowercase() {
        'd' => unicode::is_digit,
        'w' => unicode::is_word,
        's' => char::is_whitespace,
        'h' => |character| character.is_whitespace() && !is_newline(character),
        'n' | 'v' => is_newline,
        _ => |_| true,
    })
}
