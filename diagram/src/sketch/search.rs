//! Finds types, methods and attributes by name.

use super::card::bare_name;
use super::{Listing, Sketch};
use crate::Kind;
use quadrinity_core::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// The type itself, or the one that declares the member.
    pub listing: usize,
    pub member: Option<String>,
    /// As in `Ebook` or `method key`.
    pub title: String,
    /// As in `class` or `in role Identified`.
    pub aside: String,
    pub span: Option<Span>,
}

impl Sketch {
    /// The best `most` of all that has `text` in its name, in any case: whole names, then their
    /// starts, and among equals the program's own declarations.
    pub fn search(&self, text: &str, most: usize) -> Vec<Found> {
        let text = text.trim();
        let closeness = |name: &str, wanted: &str| {
            let (lowered, wanted_lowered) = (folded(name), folded(wanted));
            let last_part = lowered.rsplit("::").next().unwrap_or_default();
            let misses = [name != wanted, last_part != wanted_lowered && lowered != wanted_lowered];
            let is_start = last_part.starts_with(&wanted_lowered) || lowered.starts_with(&wanted_lowered);
            lowered.contains(&wanted_lowered).then_some((misses[1], !is_start, misses[0]))
        };

        let mut matches = Vec::new();
        for (index, listing) in self.types.iter().enumerate().filter(|_| !text.is_empty()) {
            let is_minor = listing.builtin || listing.whole != index || listing.kind == Kind::Generic;
            if let Some((is_part, is_inside, other_case)) = closeness(&listing.inspection.name, text) {
                matches.push(([is_part, is_minor, is_inside, other_case, false], index, None));
            }
            for entry in listing.inspection.sections.iter().flat_map(|section| &section.entries) {
                let found = entry.member.as_deref().and_then(|name| closeness(name, bare_name(text)));
                if let Some((is_part, is_inside, other_case)) = found {
                    matches.push((
                        [is_part, listing.builtin, is_inside, other_case, true],
                        index,
                        Some(entry),
                    ));
                }
            }
        }
        matches.sort_by_key(|found| found.0);
        let found = matches.into_iter().take(most).map(|(_, index, entry)| {
            let listing = &self.types[index];
            let (title, aside, span) = match entry {
                Some(entry) => (&entry.code, format!("in {}", listing.described()), entry.span),
                None => (&listing.title, listing.noun(index), listing.inspection.span),
            };
            let member = entry.and_then(|entry| entry.member.clone());
            Found { listing: index, member, title: title.clone(), aside, span }
        });
        found.collect()
    }

    /// The type that `wanted` names, or else the first that declares a member of that name, with the name.
    pub fn find_type_or_member(&self, wanted: &str) -> Option<(usize, Option<String>)> {
        let is_meant = |found: &Found| found.member.as_deref() == Some(bare_name(wanted));
        let member =
            || self.search(wanted, usize::MAX).into_iter().find(is_meant).map(|it| (it.listing, it.member));
        self.find(wanted).map(|listing| (listing, None)).or_else(member)
    }
}

impl Listing {
    /// As its declaration reads: `role R` or `class C`.
    pub fn described(&self) -> String {
        let noun = match self.kind {
            Kind::Group | Kind::Candidate => "role",
            Kind::Layout => "class",
            kind => kind.name(),
        };
        format!("{noun} {}", self.title)
    }

    fn noun(&self, index: usize) -> String {
        let is_whole_role = matches!(self.kind, Kind::Group | Kind::Candidate) && self.whole == index;
        let kind = if is_whole_role { "role" } else { self.kind.name() };
        format!("{}{kind}", if self.builtin { "built-in " } else { "" })
    }
}

/// By way of capitals, so that `ß` finds `SS` and a final sigma any other.
fn folded(text: &str) -> String {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
