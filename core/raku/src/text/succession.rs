//! `Str.succ` and `Str.pred`, which count in the letters and digits at the end of a name.

use crate::number::Number;
use alloc::string::String;
use alloc::vec::Vec;

/// The first and last character of each sequence that can be counted in.
const ALPHABETS: [(char, char); 20] = [
    ('0', '9'),
    ('a', 'z'),
    ('A', 'Z'),
    ('α', 'ω'),
    ('Α', 'Ω'),
    ('א', 'ת'),
    ('а', 'я'),
    ('А', 'Я'),
    ('٠', '٩'),
    ('०', '९'),
    ('০', '৯'),
    ('੦', '੯'),
    ('૦', '૯'),
    ('୦', '୯'),
    ('๐', '๙'),
    ('۰', '۹'),
    ('０', '９'),
    ('Ⅰ', 'Ⅻ'),
    ('ⅰ', 'ⅻ'),
    ('⚀', '⚅'),
];

fn alphabet(character: char) -> Option<(char, char)> {
    ALPHABETS.into_iter().find(|(first, last)| (*first..=*last).contains(&character))
}

pub(crate) fn successor(text: &str) -> String {
    count(text, true).unwrap_or_default()
}

/// `None` when the count is already at its lowest.
pub(crate) fn predecessor(text: &str) -> Option<String> {
    count(text, false)
}

fn count(text: &str, up: bool) -> Option<String> {
    let mut characters: Vec<char> = text.chars().collect();
    // What follows the first dot is a file's extension.
    let stem = characters.iter().position(|character| *character == '.').unwrap_or(characters.len());
    let Some(mut index) = characters[..stem].iter().rposition(|character| alphabet(*character).is_some())
    else {
        return Some(text.into());
    };
    loop {
        let current = characters[index];
        let (first, last) = alphabet(current)?;
        let has_more = index > 0 && alphabet(characters[index - 1]).is_some();
        // Final sigma, and the gap for its capital, are no letters of their own.
        let is_letter = |character: &char| !matches!(character, 'ς' | '\u{3A2}');
        let next =
            if up { (current..=last).filter(is_letter).nth(1) } else { (first..current).rfind(is_letter) };
        characters[index] = next.unwrap_or(if up { first } else { last });
        match next {
            Some(_) => {}
            None if has_more => {
                index -= 1;
                continue;
            }
            None if up => {
                let counts_from_zero = Number::digit_value(first, 10).is_some();
                characters.insert(index, (first..=last).nth(usize::from(counts_from_zero))?);
            }
            None => return None,
        }
        return Some(characters.into_iter().collect());
    }
}
