//! How names are spelled, and which ones the text has declared.

use alloc::{string::String, vec, vec::Vec};
use hashbrown::HashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// May take `[ ]`, a smiley and `( )` as part of its name.
    Type,
    Value,
    /// Declared as `term:<name>`.
    TermRoutine,
    /// Declares a package, as `class` does.
    Declarator,
    /// Recorded because a routine called `m` or `q` hides the quoting construct.
    Routine,
}

/// A name stays in the table after its scope closes, since a qualified name can still reach it.
pub struct Names {
    declared: HashMap<String, (Meaning, usize)>,
    /// Apart from the rest, because `model` may be a variable too.
    declarators: HashMap<String, usize>,
    is_open: Vec<bool>,
    /// Set while the values of an exported enum are declared.
    pub exports_all: bool,
    /// Some names are unknown because their module is missing.
    pub is_incomplete: bool,
    /// The open scopes, each with whether it is a package's.
    scopes: Vec<(usize, bool)>,
}

const NO_SCOPE: usize = usize::MAX;

impl Names {
    pub fn new() -> Self {
        Self {
            declared: HashMap::new(),
            declarators: HashMap::new(),
            is_open: vec![true],
            exports_all: false,
            is_incomplete: false,
            scopes: Vec::new(),
        }
    }

    pub fn enter(&mut self, is_package: bool) {
        self.scopes.push((self.is_open.len(), is_package));
        self.is_open.push(true);
    }

    pub fn leave(&mut self) {
        if let Some((scope, _)) = self.scopes.pop() {
            self.is_open[scope] = false;
        }
    }

    /// A name that is not `lexical` lasts to the end of the enclosing package.
    pub fn declare(&mut self, name: &str, meaning: Meaning, lexical: bool) {
        if name.is_empty() {
            return;
        }
        let scope = self.scopes.iter().rfind(|(_, is_package)| lexical || *is_package);
        let mut scope = scope.filter(|_| !self.exports_all).map_or(0, |(scope, _)| *scope);
        if meaning == Meaning::Declarator {
            self.declarators.insert(name.into(), scope);
            return;
        }
        for part in name.split("::").skip_while(|part| ["GLOBAL", "OUR"].contains(part)) {
            if name.starts_with("GLOBAL::") && scope != NO_SCOPE {
                scope = 0;
            }
            let outlived = self.declared.get(part).is_some_and(|&(known_meaning, known)| {
                known <= scope
                    && self.is_open(known)
                    && (known_meaning != Meaning::Routine || meaning == known_meaning)
            });
            if !outlived {
                self.declared.insert(part.into(), (meaning, scope));
            }
            scope = NO_SCOPE;
        }
    }

    /// Makes a declared name last to the end of the text, since an `import` may bring it anywhere.
    pub fn export(&mut self, name: &str) {
        if let Some((_, scope)) = self.declared.get_mut(name) {
            *scope = 0;
        }
    }

    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        let last = name.rsplit(':').next()?;
        let &(meaning, scope) = self.declared.get(last)?;
        (last.len() < name.len() || self.is_open(scope)).then_some(meaning)
    }

    pub fn is_package_keyword(&self, word: &str) -> bool {
        ["class", "role", "grammar", "module", "package"].contains(&word)
            || self.declarators.get(word).is_some_and(|&scope| self.is_open(scope))
    }

    fn is_open(&self, scope: usize) -> bool {
        self.is_open.get(scope) == Some(&true)
    }
}

pub fn starts_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// The length of the identifier that starts `text`, or zero.
pub fn identifier_length(text: &str) -> usize {
    if !starts_identifier(text) {
        return 0;
    }
    let ends = |&(index, character): &(usize, char)| match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '\u{300}'..='\u{36f}' => false,
        // The digits of other scripts, but not superscripts or fractions.
        '\u{660}'..='\u{1c59}' | '０'..='９' if character.is_numeric() => false,
        '-' | '\'' => !starts_identifier(&text[index + 1..]),
        other => other.is_ascii() || !other.is_alphabetic(),
    };
    text.char_indices().find(ends).map_or(text.len(), |(index, _)| index)
}

/// The length of the identifiers joined by `::` that start `text`, or zero.
pub fn name_length(text: &str) -> usize {
    let mut length = identifier_length(text);
    while length > 0
        && let Some(part) = text[length..].strip_prefix("::").filter(|part| starts_identifier(part))
    {
        length += 2 + identifier_length(part);
    }
    length
}

/// The length of a name together with any operator suffix, as in `infix:<+>`.
pub fn routine_name_length(text: &str) -> usize {
    let length = name_length(text);
    let after = &text[length..];
    let takes_suffix = || {
        let name = &text[..length];
        name.ends_with("fix") || name == "trait_mod" || name == "term" || after.starts_with(":sym")
    };
    if length > 0 && after.starts_with(':') && takes_suffix() {
        length + super::operators::name_suffix(after).map_or(0, |(_, length)| length)
    } else {
        length
    }
}

/// The length of a method's or a rule's name with all its suffixes, as in `value:sym<true>` or `value:number`.
pub fn extended_name_length(text: &str) -> usize {
    let mut length = name_length(text);
    while length > 0
        && let Some(after) = text[length..].strip_prefix(':')
    {
        match (super::operators::name_suffix(&text[length..]), identifier_length(after)) {
            (Some((_, suffix)), _) => length += suffix,
            (None, 0) => break,
            (None, key) => length += 1 + key,
        }
    }
    length
}
