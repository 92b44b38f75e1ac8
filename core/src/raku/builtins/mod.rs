//! The part of the setting that is written in Rust: what is primitive, or hot.
//!
//! Each method or routine is one row of a table, in the file that implements it. Dispatch,
//! `.^methods` and `.^can` all read those rows.

mod output;
mod signature_text;

use super::vm::Builtin;

/// For each class, a table of its methods. A class may have several.
const METHODS: &[(&str, &[Builtin])] = &[("Mu", output::METHODS)];

/// Operators are named as in `infix:<+>`.
const ROUTINES: &[&[Builtin]] = &[output::ROUTINES];

pub(crate) fn methods(class: &str) -> impl Iterator<Item = &'static Builtin> {
    METHODS.iter().filter(move |(owner, _)| *owner == class).flat_map(|(_, table)| *table)
}

pub(crate) fn routine(name: &str) -> Option<&'static Builtin> {
    ROUTINES.iter().flat_map(|table| *table).find(|builtin| builtin.name == name)
}
