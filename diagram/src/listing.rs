//! Names for the types of a run that tell namesakes apart, and finding a type by name.

use crate::{Kind, Listing};
use quadrinity_core::Span;
use std::collections::BTreeMap;

impl Listing {
    /// One that is not drawn, and whose key does not yet tell it from its namesakes.
    pub(crate) fn new(kind: Kind, name: String, builtin: bool, step: usize, span: Option<Span>) -> Self {
        let key = format!("{}{} {name}", if builtin { "built-in " } else { "" }, kind.name());
        Self { key, name, kind, builtin, step, span, node: None }
    }
}

/// Numbers the second and later of the listings that share a key.
pub fn number_namesakes(listings: &mut [Listing]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for listing in listings {
        let count = counts.entry(listing.key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            listing.key += &format!(" #{count}");
        }
    }
}

/// The listing with the key `wanted`, or else the first of that name, preferring the program's own.
pub fn find(listings: &[Listing], wanted: &str) -> Option<usize> {
    listings.iter().position(|listing| listing.key == wanted).or_else(|| {
        let named = (0..listings.len()).filter(|&index| listings[index].name == wanted);
        // A role's name refers to its group, though its candidate is made first.
        named.min_by_key(|&index| (listings[index].builtin, listings[index].kind != Kind::Group))
    })
}
