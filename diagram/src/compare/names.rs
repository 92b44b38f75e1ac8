//! How one program spells the hierarchy's names. The table always shows the names of the source.

use super::hierarchy::Hierarchy;
use crate::text::shortened;

const LONGEST_NAME: usize = 32;

/// Each list matches the one of the same name in the [`Hierarchy`].
pub struct Names {
    pub types: Vec<String>,
    pub methods: Vec<String>,
    pub attributes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Type,
    Method,
    Attribute,
}

impl Names {
    /// `ascii` is for a language whose names have neither hyphens nor letters beyond ASCII.
    pub fn new(hierarchy: &Hierarchy, ascii: bool, is_reserved: &mut dyn FnMut(Sort, &str) -> bool) -> Self {
        let mut spell_all = |sort: Sort, wanted: Vec<&str>| {
            let mut spelled: Vec<String> = Vec::new();
            for name in wanted {
                let mut name = identifier(name, ascii);
                if sort == Sort::Type {
                    // Keywords, routines and Scheme's own classes all start with a small letter.
                    name.get_mut(..1).map(str::make_ascii_uppercase);
                }
                if is_reserved(sort, &name) {
                    name.insert_str(0, if sort == Sort::Type { "My" } else { "my_" });
                }
                let numbered = (2..).map(|number| format!("{name}_{number}"));
                let free = [name.clone()].into_iter().chain(numbered).find(|it| !spelled.contains(it));
                spelled.extend(free);
            }
            spelled
        };
        Self {
            types: spell_all(Sort::Type, hierarchy.types.iter().map(|it| &*it.label).collect()),
            methods: spell_all(Sort::Method, hierarchy.methods.iter().map(|it| &**it).collect()),
            attributes: spell_all(Sort::Attribute, hierarchy.attributes.iter().map(|it| bare(it)).collect()),
        }
    }

    /// As in "Hash as MyHash", for each name that is not spelled as in the source.
    pub fn changes(&self, hierarchy: &Hierarchy) -> Vec<String> {
        let types = hierarchy.types.iter().map(|it| &*it.label).zip(&self.types);
        let methods = hierarchy.methods.iter().map(|it| &**it).zip(&self.methods);
        let attributes = hierarchy.attributes.iter().map(|it| bare(it)).zip(&self.attributes);
        let changed = types
            .chain(methods)
            .chain(attributes)
            .filter(|(old, new)| old.replace('-', "_") != new.replace('-', "_"));
        changed.map(|(old, new)| format!("{} as {new}", shortened(old, LONGEST_NAME))).collect()
    }
}

/// An attribute's name without its sigil and twigil.
pub fn bare(attribute: &str) -> &str {
    attribute.trim_start_matches(['$', '@', '%', '&', '!'])
}

/// Nothing but letters, digits, underscores and inner hyphens, so it needs no escaping in a string either.
fn identifier(name: &str, ascii: bool) -> String {
    let is_letter = |it: char| {
        it.is_ascii_alphabetic() || !ascii && (it.is_lowercase() || it.is_uppercase()) && !it.is_numeric()
    };
    let letters: Vec<char> = name.replace("::", "-").chars().take(LONGEST_NAME).collect();
    let mut spelled = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let joins_words = at > 0 && letters.get(at + 1).is_some_and(|&next| is_letter(next));
        let is_kept = is_letter(letter) || letter.is_ascii_digit() || letter == '-' && joins_words && !ascii;
        spelled.push(if is_kept { letter } else { '_' });
    }
    if !spelled.starts_with(is_letter) {
        spelled.insert(0, 'x');
    }
    spelled
}

/// Whether `name` is one of the `words`, which spaces separate.
pub fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
