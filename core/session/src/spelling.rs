//! Guesses what a misspelt name was meant to be.

use alloc::vec::Vec;

/// The name among `known` that `name` is most likely a slip for, if any is near enough.
pub fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (name.chars().count() / 3).min(3);
    let near =
        known.filter(|other| *other != name && other.len().abs_diff(name.len()) <= 3 && other.len() < 64);
    let scored = near.map(|other| (edit_distance(name, other), other));
    scored.filter(|&(distance, _)| distance <= allowed).min().map(|(_, other)| other)
}

/// Letters that differ only in case count as the same.
pub fn edit_distance(first: &str, second: &str) -> usize {
    let mut row: Vec<usize> = (0..=second.chars().count()).collect();
    for (line, ours) in first.chars().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], line + 1);
        for (column, theirs) in second.chars().enumerate() {
            let replaced = diagonal + usize::from(!ours.eq_ignore_ascii_case(&theirs));
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[row.len() - 1]
}
