//! The library's declarations as data. `build.rs` parses the Raku files into these, and a run reads them back.

use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// In order of length, and then of name. A routine's starts with `&`.
pub type Index<'a> = Vec<(&'a str, Entry<'a>)>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Entry<'a> {
    /// All declarations of a routine, or that of a constant, an enum or a subset.
    Source(&'a str),
    /// `parents` is separated by spaces, and has those that its roles bring. `body` is a packed [`TypeBody`].
    Type { is_role: bool, parents: &'a str, body: &'a [u8] },
    /// A type of Rakudo's that can be named, and nothing more.
    Undescribed { is_role: bool },
    /// Any other name of Rakudo's that is not here.
    Lacking,
}

#[derive(Default, Serialize, Deserialize)]
pub struct TypeBody<'a> {
    /// A role's type parameters, each with its default.
    pub parameters: Vec<(&'a str, &'a str)>,
    pub parents: Vec<&'a str>,
    pub roles: Vec<&'a str>,
    #[serde(borrow)]
    pub attributes: Vec<Attribute<'a>>,
    pub methods: Vec<Method<'a>>,
    /// No instance of it can be made.
    pub is_unimplemented: bool,
    /// Its instances hold elements.
    pub is_list: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Attribute<'a> {
    /// A `has` declaration. Introspection leaves it out, unless it `is_listed`.
    Stored { source: &'a str, is_listed: bool },
    /// Rakudo has it, but the engine keeps that data in its own way, so instances have no slot for it.
    Described { of: &'a str, name: &'a str },
}

/// All that a type has under one method name.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Method<'a> {
    pub name: &'a str,
    pub kind: MethodKind,
    pub listing: Listing,
    /// Its declarations in Raku, if it has any.
    pub source: &'a str,
    /// A table of built-ins, an ancestor or a hidden role, whose method of this name takes what `source` does not.
    /// Without either, calling the method is refused.
    pub from: &'a str,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum MethodKind {
    #[default]
    Only,
    Multi,
    Private,
    /// Of the type's HOW.
    Meta,
    Submethod,
    Stub,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Listing {
    #[default]
    Listed,
    /// Rakudo's is written in NQP, and so is no `Routine`.
    Foreign,
    /// `.^methods` leaves it out.
    Unlisted,
}
