//! What can be selected, by a key that tells namesakes apart, and what the inspector shows of it.

use super::Sketch;
use super::card::bare_name;
use crate::Kind;
use quadrinity_core::Span;
use quadrinity_core::trace::Archetype;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A longer section ends by saying how many entries it leaves out.
const MOST_ENTRIES: usize = 200;

/// A type, or in some views an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its value for [`Options::focus`](crate::Options): `class C`, or `class C #2` for a later
    /// namesake. It is the same in every run of a program, and is kept by edits to other types.
    pub key: String,
    /// Tells it from others of the same `.^name`, as `R for C` does. The inspection has the plain name.
    pub title: String,
    pub kind: Kind,
    pub builtin: bool,
    /// The step at which it appears.
    pub step: usize,
    /// The nodes that draw it or, in a view that has none, what was made from it.
    pub nodes: Vec<usize>,
    /// The type that it is a part of, as a candidate is of its group, or else itself.
    pub whole: usize,
    /// Its parents, in order.
    pub parents: Vec<usize>,
    /// The roles that it takes members from itself.
    pub roles: Vec<usize>,
    /// The roles that its declaration names. In Raku, `roles` has what was made of these for it.
    pub does: Vec<usize>,
    pub inspection: Inspection,
}

/// What the inspector shows of a type. Nothing here is shortened to fit a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub name: String,
    /// What `.HOW.^name` gives.
    pub how: String,
    pub flags: Vec<Archetype>,
    /// A sentence on where it came from.
    pub origin: String,
    pub span: Option<Span>,
    /// Members, type environment, method resolution order and so on. None is empty.
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Like source code: `has Int $!a`.
    pub code: String,
    /// Prose, which may be empty: `from R[Int]`.
    pub remark: String,
    pub span: Option<Span>,
    /// The step from which it holds.
    pub step: usize,
    /// If it is the declaration of a method or an attribute, the name by which a search finds it.
    pub member: Option<String>,
}

impl Listing {
    /// One that is not drawn, and whose key does not yet tell it from its namesakes.
    pub(crate) fn new(index: usize, kind: Kind, title: String, step: usize, inspection: Inspection) -> Self {
        let (key, nodes, parents, roles, does) = Default::default();
        Self { key, title, kind, builtin: false, step, nodes, whole: index, parents, roles, does, inspection }
    }

    /// For a model that composes a role as it is.
    pub(crate) fn add_role(&mut self, role: usize) {
        self.roles.push(role);
        self.does.push(role);
    }
}

impl Inspection {
    /// `origin` is a sentence on where it came from.
    pub(crate) fn new(name: impl Into<String>, origin: impl Into<String>, span: Option<Span>) -> Self {
        Self { name: name.into(), origin: origin.into(), span, ..Self::default() }
    }

    /// Adds a section, unless it would be empty. A very long one is cut short, but for its members.
    pub(crate) fn with_section(mut self, title: &str, entries: impl IntoIterator<Item = Entry>) -> Self {
        self.add_section(title, &mut entries.into_iter());
        self
    }

    fn add_section(&mut self, title: &str, all: &mut dyn Iterator<Item = Entry>) {
        let (mut entries, mut left_out, mut last_step) = (Vec::new(), 0, 0);
        for entry in all {
            if entries.len() < MOST_ENTRIES || entry.member.is_some() {
                entries.push(entry);
            } else {
                (left_out, last_step) = (left_out + 1, entry.step);
            }
        }
        if left_out > 0 {
            entries.push(Entry::new("…", format!("and {left_out} more"), last_step));
        }
        if !entries.is_empty() {
            self.sections.push(Section { title: title.to_owned(), entries });
        }
    }
}

impl Entry {
    pub(crate) fn new(code: impl Into<String>, remark: impl Into<String>, step: usize) -> Self {
        Self { code: code.into(), remark: remark.into(), span: None, step, member: None }
    }

    pub(crate) fn at(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    pub(crate) fn of_member(self, name: &str) -> Self {
        Self { member: Some(bare_name(name).into()), ..self }
    }
}

impl Sketch {
    /// Gives each type its key, numbering the second and later of those that would share one.
    pub(super) fn give_keys(&mut self) {
        let mut by_step: Vec<usize> = (0..self.types.len()).collect();
        by_step.sort_by_key(|&index| self.types[index].step);
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for index in by_step {
            let Listing { key, title, kind, builtin, .. } = &mut self.types[index];
            *key = format!("{}{} {title}", if *builtin { "built-in " } else { "" }, kind.name());
            let count = counts.entry(key.clone()).or_default();
            *count += 1;
            if *count > 1 {
                *key += &format!(" #{count}");
            }
        }
    }

    /// The type with the key `wanted`, or else the first of that name, preferring the program's own.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let types = &self.types;
        types.iter().position(|listing| listing.key == wanted).or_else(|| {
            let named = (0..types.len()).filter(|&index| types[index].title == wanted);
            // A role's name refers to its group, though its candidate is made first.
            named.min_by_key(|&index| {
                (types[index].builtin, types[index].kind != Kind::Group, types[index].step)
            })
        })
    }
}
