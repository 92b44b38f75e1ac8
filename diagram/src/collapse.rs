//! Chooses what to draw of a graph that is too large to read.
//!
//! A few types drawn in full teach more than many drawn in part. So this starts from the type that
//! failed, then from each type that nothing leads to, and keeps the first few levels of what each
//! is built from, while there is room.

use crate::history::{History, Link, Type};
use crate::text::{listed, shortened};
use crate::{Kind, Relation};
use std::collections::VecDeque;

pub const MOST_LINKS: usize = 160;
const LONGEST_PATH: usize = 12;
const LEVELS_KEPT: usize = 3;

/// How many nodes a view can show.
#[derive(Clone, Copy)]
pub struct Room {
    /// A graph of more nodes than this is collapsed...
    pub whole: usize,
    /// ...to about this many.
    pub collapsed: usize,
}

/// Splits `types` into those to draw and those to leave out, keeping their order.
pub fn split(history: &History, types: &[Type], links: &[Link], room: Room) -> (Vec<Type>, Vec<Type>) {
    let total = history.records.len();
    if types.len() <= room.whole && links.len() <= MOST_LINKS && !has_long_path(total, links) {
        return (types.to_vec(), Vec::new());
    }

    let mut outgoing: Vec<Vec<&Link>> = vec![Vec::new(); total];
    let mut is_root = vec![true; total];
    let mut by_urgency: Vec<&Link> = links.iter().collect();
    // A concretization brings the role that was asked for with it, which the reverse would not.
    by_urgency.sort_by_key(|link| (link.failed_at.is_none(), link.relation == Relation::Does));
    for link in by_urgency {
        outgoing[link.from].push(link);
        is_root[link.to] = false;
    }

    let failed = history.failed.filter(|failed| types.contains(failed));
    let roots = types.iter().copied().filter(|&each| is_root[each]);
    let mut kept: Vec<Type> = Vec::new();
    for start in failed.into_iter().chain(roots) {
        let mut with_start = kept.clone();
        let is_whole = walk(start, &outgoing, room.collapsed, &mut with_start);
        if !is_whole && !kept.is_empty() {
            break;
        }
        kept = with_start;
    }
    types.iter().partition(|each| kept.contains(each))
}

/// Says how many of each kind are not drawn, and why.
pub fn left_out_note(focus: Option<&str>, counts: impl IntoIterator<Item = (Kind, usize)>) -> String {
    let counts: Vec<String> = counts.into_iter().map(|(kind, count)| kind.counted(count)).collect();
    let counts = if counts.len() > 2 { counts.join(", ") } else { listed(counts) };
    match focus {
        Some(name) => format!("Focused on {}. Not drawn: {counts}.", shortened(name, 60)),
        None => format!("Collapsed to keep the picture readable: {counts}."),
    }
}

/// Adds `start` and what it leads to, nearest first. Returns whether there was room for it all.
fn walk(start: Type, outgoing: &[Vec<&Link>], room: usize, kept: &mut Vec<Type>) -> bool {
    let mut pending = VecDeque::from([(start, 0, false)]);
    while let Some((next, level, is_needed)) = pending.pop_front() {
        if kept.contains(&next) {
            continue;
        }
        if kept.len() >= if is_needed { 2 * room } else { room } {
            return false;
        }
        kept.push(next);
        for link in &outgoing[next] {
            if explains_its_source(link.relation) {
                pending.push_front((link.to, level, true));
            } else if level < LEVELS_KEPT {
                pending.push_back((link.to, level + 1, false));
            }
        }
    }
    true
}

/// Whether a node makes no sense without the other end of such a link.
fn explains_its_source(relation: Relation) -> bool {
    use Relation::{ArgumentsFrom, CandidateOf, CurriedFrom, MadeFrom, PunOf, SpecializedFrom};
    matches!(relation, CandidateOf | CurriedFrom | SpecializedFrom | ArgumentsFrom | PunOf | MadeFrom)
}

fn has_long_path(total: usize, links: &[Link]) -> bool {
    let mut length_to = vec![0; total];
    for _ in 0..=LONGEST_PATH {
        for link in links {
            length_to[link.to] = length_to[link.to].max(length_to[link.from] + 1);
        }
    }
    length_to.into_iter().any(|length| length > LONGEST_PATH)
}
