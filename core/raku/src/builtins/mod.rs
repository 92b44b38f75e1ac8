//! The part of the setting that is written in Rust: what is primitive, or hot.
//!
//! Each method or routine is one row of a table, in the file that implements it. The library says
//! which types have which of those methods.

mod arithmetic;
mod arrays;
mod attribute;
mod characters;
mod code;
mod comparison;
mod composites;
mod control;
mod formatting;
mod frames;
mod hashes;
mod lists;
mod loading;
mod low_level;
mod matches;
mod matching;
mod metaobjects;
mod numbers;
mod numerals;
mod object;
mod output;
mod signature;
mod signature_text;
mod strings;
mod subscripts;
mod substrings;
mod traits;

use super::heap::Value;
use super::vm::{Args, Builtin, Result, Vm};
use crate::setting::Extras;

macro_rules! tables {
    ($($module:ident::$table:ident),* $(,)?) => {
        &[$((concat!(stringify!($module), "::", stringify!($table)), $module::$table)),*]
    };
}

/// The tables of methods, by the names under which the library takes methods `from` them.
const TABLES: &[(&str, &[Builtin])] = tables![
    arrays::METHODS,
    attribute::METHODS,
    code::CODE_METHODS,
    code::ROUTINE_METHODS,
    composites::CAPTURE_METHODS,
    composites::JUNCTION_METHODS,
    composites::PAIR_METHODS,
    composites::RANGE_METHODS,
    control::EXCEPTION_METHODS,
    hashes::HASH_METHODS,
    hashes::MAP_METHODS,
    lists::ANY_METHODS,
    lists::LIST_METHODS,
    lists::SHARED_METHODS,
    metaobjects::ARCHETYPES_METHODS,
    metaobjects::PRIMITIVES_METHODS,
    numbers::FUNCTIONS,
    numbers::METHODS,
    numbers::RATIONAL_METHODS,
    object::METHODS,
    object::SCALAR_METHODS,
    output::METHODS,
    signature::PARAMETER_METHODS,
    signature::SIGNATURE_METHODS,
    strings::FUNCTIONS,
    strings::METHODS,
    subscripts::ANY_METHODS,
    substrings::FUNCTIONS,
    substrings::METHODS,
];

/// Operators are named as in `infix:<+>`.
const ROUTINES: &[&[Builtin]] = &[
    output::ROUTINES,
    object::ROUTINES,
    control::ROUTINES,
    code::ROUTINES,
    signature::ROUTINES,
    traits::ROUTINES,
    metaobjects::ROUTINES,
    arithmetic::ROUTINES,
    numbers::FUNCTIONS,
    numbers::ROUTINES,
    strings::FUNCTIONS,
    strings::ROUTINES,
    substrings::FUNCTIONS,
    lists::ROUTINES,
    arrays::ROUTINES,
    hashes::ROUTINES,
    subscripts::ROUTINES,
    composites::ROUTINES,
    comparison::ROUTINES,
];

pub(crate) const EXTRA_TABLES: &[(&str, &[Builtin])] = tables![formatting::FUNCTIONS, matches::METHODS];

pub(crate) const EXTRA_ROUTINES: &[&[Builtin]] = &[
    characters::ROUTINES,
    formatting::FUNCTIONS,
    frames::ROUTINES,
    loading::ROUTINES,
    low_level::ROUTINES,
    matches::ROUTINES,
    matching::ROUTINES,
];

/// Takes one argument, which for a method is its invocant.
const fn unary(name: &'static str, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 1..=1, run)
}

pub(crate) fn table(name: &str, extras: Option<&Extras>) -> Option<&'static [Builtin]> {
    TABLES
        .iter()
        .chain(metaobjects::TABLES)
        .chain(extras.map_or(&[][..], |extras| extras.tables))
        .find(|(known, _)| *known == name)
        .map(|&(_, table)| table)
}

pub(crate) fn routine(name: &str, extras: Option<&Extras>) -> Option<&'static Builtin> {
    ROUTINES
        .iter()
        .chain(extras.map_or(&[][..], |extras| extras.routines))
        .flat_map(|table| *table)
        .find(|builtin| builtin.name == name)
}
