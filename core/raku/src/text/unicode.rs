//! What takes Unicode's tables. They are large, so the small engine links none of this.

use alloc::string::String;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// In the order of [`GeneralCategory`]: each one's short name and its long one.
const CATEGORIES: &str = "Lu Uppercase_Letter Ll Lowercase_Letter Lt Titlecase_Letter Lm Modifier_Letter Lo Other_Letter \
    Mn Nonspacing_Mark Mc Spacing_Mark Me Enclosing_Mark Nd Decimal_Number Nl Letter_Number No Other_Number \
    Pc Connector_Punctuation Pd Dash_Punctuation Ps Open_Punctuation Pe Close_Punctuation Pi Initial_Punctuation \
    Pf Final_Punctuation Po Other_Punctuation Sm Math_Symbol Sc Currency_Symbol Sk Modifier_Symbol So Other_Symbol \
    Zs Space_Separator Zl Line_Separator Zp Paragraph_Separator Cc Control Cf Format Cs Surrogate Co Private_Use Cn Unassigned";

const GROUPS: [(&str, &str); 9] = [
    ("Letter", "L"),
    ("Mark", "M"),
    ("Number", "N"),
    ("Punctuation", "P"),
    ("punct", "P"),
    ("Symbol", "S"),
    ("Separator", "Z"),
    ("Other", "C"),
    ("digit", "Nd"),
];

/// Controls have aliases in place of names.
const CONTROLS: [(&str, char); 14] = [
    ("NULL", '\0'),
    ("TAB", '\t'),
    ("CHARACTER TABULATION", '\t'),
    ("LF", '\n'),
    ("LINE FEED", '\n'),
    ("LINE FEED (LF)", '\n'),
    ("FF", '\x0c'),
    ("FORM FEED", '\x0c'),
    ("CR", '\r'),
    ("CARRIAGE RETURN", '\r'),
    ("ESC", '\x1b'),
    ("ESCAPE", '\x1b'),
    ("NEL", '\u{85}'),
    ("NEXT LINE", '\u{85}'),
];

/// Nothing, if `text` is in normal form C already.
pub(crate) fn normalize(text: &str) -> Option<String> {
    (!is_nfc(text)).then(|| text.nfc().collect())
}

/// A grapheme's first character, without its marks.
pub(crate) fn base(grapheme: &str) -> char {
    grapheme.nfd().next().unwrap_or_default()
}

pub(crate) fn character_named(name: &str) -> Option<char> {
    let control = CONTROLS.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name));
    control.map(|&(_, character)| character).or_else(|| unicode_names2::character(name))
}

/// Its general category's short name.
pub(crate) fn category(character: char) -> &'static str {
    CATEGORIES.split(' ').nth(2 * character.general_category() as usize).unwrap_or_default()
}

/// A set of general categories, or a test.
#[derive(Clone, Copy)]
pub(crate) enum Property {
    Categories(u32),
    Test(fn(char) -> bool),
}

impl Property {
    pub fn named(name: &str) -> Option<Self> {
        let name = GROUPS.iter().find(|group| group.0 == name).map_or(name, |group| group.1);
        let names =
            CATEGORIES.split(' ').step_by(2).zip(CATEGORIES.split(' ').skip(1).step_by(2)).enumerate();
        let is_meant = |short: &str, long: &str| {
            short == name
                || short[..1] == *name
                || long == name
                || long.replace('_', "") == name
                || name == "LC" && ["Lu", "Ll", "Lt"].contains(&short)
        };
        let categories =
            names.fold(0, |set, (index, (short, long))| set | (u32::from(is_meant(short, long)) << index));
        Some(Self::Test(match name {
            _ if categories != 0 => return Some(Self::Categories(categories)),
            "Upper" | "Uppercase" | "upper" => char::is_uppercase,
            "Lower" | "Lowercase" | "lower" => char::is_lowercase,
            "White_Space" | "space" => char::is_whitespace,
            "Alpha" | "Alphabetic" | "alpha" => char::is_alphabetic,
            "ASCII" => |it| it.is_ascii(),
            "ASCII_Hex_Digit" | "AHex" => |it| it.is_ascii_hexdigit(),
            _ => return None,
        }))
    }

    pub fn holds_for(self, character: char) -> bool {
        match self {
            Self::Categories(set) => set & (1 << character.general_category() as u32) != 0,
            Self::Test(test) => test(character),
        }
    }
}

pub(crate) fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
        || !character.is_ascii() && character.general_category() == GeneralCategory::DecimalNumber
}

pub(crate) fn is_word(character: char) -> bool {
    match character {
        '\0'..='\x7f' => character.is_ascii_alphanumeric() || character == '_',
        _ => {
            is_digit(character) || character.general_category() as u32 <= GeneralCategory::OtherLetter as u32
        }
    }
}
