//! The part of the setting that is written in Rust: what is primitive, or hot.
//!
//! Each method or routine is one row of a table, in the file that implements it. Dispatch,
//! `.^methods` and `.^can` all read those rows.

mod arithmetic;
mod formatting;
mod matching;
mod numbers;
mod output;
mod signature_text;
mod strings;
mod substrings;

use super::vm::Builtin;

/// For each class, a table of its methods. A class may have several.
const METHODS: &[(&str, &[Builtin])] = &[
    ("Mu", output::METHODS),
    ("Cool", numbers::FUNCTIONS),
    ("Cool", strings::FUNCTIONS),
    ("Cool", substrings::FUNCTIONS),
    ("Cool", substrings::METHODS),
    ("Cool", formatting::FUNCTIONS),
    ("Int", numbers::METHODS),
    ("Num", numbers::METHODS),
    ("Rat", numbers::METHODS),
    ("FatRat", numbers::METHODS),
    ("Rat", numbers::RATIONAL_METHODS),
    ("FatRat", numbers::RATIONAL_METHODS),
    ("Str", strings::METHODS),
    ("Regex", matching::REGEX_METHODS),
];

/// Operators are named as in `infix:<+>`.
const ROUTINES: &[&[Builtin]] = &[
    output::ROUTINES,
    arithmetic::ROUTINES,
    numbers::FUNCTIONS,
    numbers::ROUTINES,
    strings::FUNCTIONS,
    strings::ROUTINES,
    substrings::FUNCTIONS,
    formatting::FUNCTIONS,
    matching::ROUTINES,
];

pub(crate) fn methods(class: &str) -> impl Iterator<Item = &'static Builtin> {
    METHODS.iter().filter(move |(owner, _)| *owner == class).flat_map(|(_, table)| *table)
}

pub(crate) fn routine(name: &str) -> Option<&'static Builtin> {
    ROUTINES.iter().flat_map(|table| *table).find(|builtin| builtin.name == name)
}
