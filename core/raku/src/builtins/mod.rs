//! The part of the setting that is written in Rust: what is primitive, or hot.
//!
//! Each method or routine is one row of a table, in the file that implements it. Dispatch,
//! `.^methods` and `.^can` all read those rows.

mod arithmetic;
mod arrays;
mod attribute;
mod code;
mod comparison;
mod composites;
mod control;
mod formatting;
mod hashes;
mod lists;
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

/// For each class, a table of its methods. A class may have several.
const METHODS: &[(&str, &[Builtin])] = &[
    ("Mu", object::METHODS),
    ("Mu", output::METHODS),
    ("Scalar", object::SCALAR_METHODS),
    ("Exception", control::EXCEPTION_METHODS),
    ("Code", code::CODE_METHODS),
    ("Routine", code::ROUTINE_METHODS),
    ("Signature", signature::SIGNATURE_METHODS),
    ("Parameter", signature::PARAMETER_METHODS),
    ("Attribute", attribute::METHODS),
    ("Metamodel::Archetypes", metaobjects::ARCHETYPES_METHODS),
    ("Metamodel::Primitives", metaobjects::PRIMITIVES_METHODS),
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
    ("Int", numbers::FUNCTIONS),
    ("Num", numbers::FUNCTIONS),
    ("Rat", numbers::FUNCTIONS),
    ("Str", strings::METHODS),
    ("Str", strings::FUNCTIONS),
    ("Str", substrings::FUNCTIONS),
    ("Str", substrings::METHODS),
    ("Regex", matching::REGEX_METHODS),
    ("Any", lists::ANY_METHODS),
    ("Any", subscripts::ANY_METHODS),
    ("List", lists::SHARED_METHODS),
    ("List", lists::LIST_METHODS),
    ("Seq", lists::SHARED_METHODS),
    ("Array", arrays::METHODS),
    ("Map", hashes::MAP_METHODS),
    ("Hash", hashes::HASH_METHODS),
    ("Pair", composites::PAIR_METHODS),
    ("Range", composites::RANGE_METHODS),
    ("Capture", composites::CAPTURE_METHODS),
    ("Junction", composites::JUNCTION_METHODS),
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
    formatting::FUNCTIONS,
    matching::ROUTINES,
    lists::ROUTINES,
    arrays::ROUTINES,
    hashes::ROUTINES,
    subscripts::ROUTINES,
    composites::ROUTINES,
    comparison::ROUTINES,
];

/// Takes one argument, which for a method is its invocant.
const fn unary(name: &'static str, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 1..=1, run)
}

pub(crate) fn methods(class: &str) -> impl Iterator<Item = &'static Builtin> {
    let concerns =
        metaobjects::HOWS.iter().filter(move |(how, _)| *how == class).flat_map(|(_, tables)| *tables);
    let tables = METHODS.iter().filter(move |(owner, _)| *owner == class).map(|(_, table)| table);
    tables.chain(concerns).flat_map(|table| *table)
}

pub(crate) fn routine(name: &str) -> Option<&'static Builtin> {
    ROUTINES.iter().flat_map(|table| *table).find(|builtin| builtin.name == name)
}
