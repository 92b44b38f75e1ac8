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
use quadrinity_core::Model;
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

pub fn title(model: Model) -> &'static str {
    match model {
        Model::Smop => "SMOP",
        Model::Parrot => "Parrot",
        Model::Scheme => "Sagittarius",
        _ => "Raku",
    }
}

pub fn names(model: Model, hierarchy: &Hierarchy, runner: &mut Runner) -> Names {
    match model {
        Model::Parrot => {
            Names::new(hierarchy, true, &mut |sort, name| parrot::is_reserved(sort, name, runner))
        }
        Model::Scheme => Names::new(hierarchy, false, &mut scheme::is_reserved),
        _ => Names::new(hierarchy, false, &mut raku::is_reserved),
    }
}

pub fn write(model: Model, plan: &Plan) -> Listing {
    match model {
        Model::Parrot => parrot::write(plan),
        Model::Scheme => scheme::write(plan),
        _ => raku::write(plan, model),
    }
}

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
