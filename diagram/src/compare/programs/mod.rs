//! Writes the hierarchy in each model's language.
//!
//! Every method returns the name of the class or role that declares it. Every program prints lines of
//! these forms, which [`findings`](super::findings) reads:
//!
//! ```text
//! class C
//!   order: C A
//!   method speak: A
//!   slots: A.x C.y
//! class D
//!   refused: the model's own message
//! ```

mod parrot;
mod raku;
mod scheme;

use super::Runner;
use super::hierarchy::Hierarchy;
use super::names::Names;
use std::ops::Range;

/// How a program declares one type, given what earlier runs have shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Plain,
    /// The model refuses it, so the program catches the error and goes on.
    Guarded,
    /// It needs this type, which the model refuses.
    Skipped(usize),
}

pub struct Plan<'a> {
    pub hierarchy: &'a Hierarchy,
    pub names: &'a Names,
    pub standings: &'a [Standing],
}

#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// Each plain declaration, and where it is in the text.
    pub places: Vec<(usize, Range<usize>)>,
}

/// How a model's program is written, and what of a Raku hierarchy the model cannot say.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub(super) names: fn(&Hierarchy, &mut Runner) -> Names,
    pub(super) write: fn(&Plan) -> Listing,
    /// What to say of spellings that had to change, if no other model's note covers them.
    pub(super) spelling_note: Option<&'static str>,
    pub(super) roles: Roles,
    /// How it orders what it searches, and why it accepts a class that Raku refuses. Each is a clause.
    pub(super) lookup_rule: &'static str,
    pub(super) leniency: &'static str,
    /// How it keeps attributes. Without one, that is the slot policy's to say.
    pub(super) storage_rule: Option<&'static str>,
    /// Whether the printed list of slots says whose each is. Otherwise only the trace does.
    pub(super) prints_owners: bool,
    /// Set if an object's slots have no order, with what to say of them.
    pub(super) unordered_slots: Option<&'static str>,
}

/// How much of a Raku role a model has.
#[derive(Clone, Copy, PartialEq)]
pub enum Roles {
    Whole,
    /// No attributes, parents or requirements.
    MethodsOnly,
    None,
}

pub use parrot::PARROT;
pub use raku::{RAKU, SMOP};
pub use scheme::SCHEME;

impl Plan<'_> {
    fn indexes(&self, standing: Standing) -> impl Iterator<Item = usize> {
        (0..self.standings.len()).filter(move |&index| self.standings[index] == standing)
    }

    fn header(&self, index: usize) -> String {
        self.hierarchy.header(index, |it| &self.names.types[it])
    }

    /// The names of the methods to call on an instance.
    fn questions(&self, index: usize) -> Vec<&str> {
        self.hierarchy.methods_of(index).into_iter().map(|it| &*self.names.methods[it]).collect()
    }

    /// The part that follows the declarations. `comment` starts a comment.
    fn reports(&self, comment: &str, mut report: impl FnMut(usize, bool) -> String) -> String {
        let names = &self.names.types;
        let part = |(index, &standing): (usize, &Standing)| match standing {
            Standing::Plain if self.hierarchy.types[index].is_role => String::new(),
            Standing::Skipped(cause) => {
                format!(
                    "{comment} {} is left out: it needs {}, which is refused.\n",
                    names[index], names[cause]
                )
            }
            _ => report(index, standing == Standing::Guarded),
        };
        self.standings.iter().enumerate().map(part).collect()
    }
}

impl Listing {
    fn declare(&mut self, index: usize, declaration: &str) {
        self.places.push((index, self.text.len()..self.text.len() + declaration.len()));
        self.text += declaration;
    }
}

fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| format!("{indent}{line}\n")).collect()
}
