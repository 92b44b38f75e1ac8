//! Chooses what to draw of a graph that is too large to read.
//!
//! A few types drawn in full teach more than many drawn in part. So this starts from the type that
//! failed, then from each type that nothing leads to, and keeps the first few levels of what each
//! is built from, while there is room.

use crate::history::{History, Link, Type};
use crate::sorting::sort_by_key;
use crate::text::{listed, shortened};
use crate::views::Selection;
use crate::{Kind, Relation};
use std::collections::VecDeque;

pub const MOST_LINKS: usize = 160;
const LONGEST_PATH: usize = 12;
/// Enough for one whole diamond.
const COLLAPSED_LEVELS: usize = 3;
const FEWEST_DEPENDANTS: usize = 4;

/// How many nodes a view can show.
#[derive(Clone, Copy)]
pub struct Room {
    /// A graph of more nodes than this is collapsed...
    pub whole: usize,
    /// ...to about this many.
    pub collapsed: usize,
    /// A collapsed graph gains no further root that would take it past this many links.
    pub links: usize,
    /// How far a focused graph follows what its type is built from.
    pub levels: usize,
    /// With more nodes than this, cards are brief.
    pub detailed: usize,
}

/// Splits a view's types into those to draw and those to leave out, keeping their order.
pub fn split(history: &History, selection: &Selection) -> (Vec<Type>, Vec<Type>) {
    let Selection { types, links, room, .. } = selection;
    let total = history.records.len();
    if types.len() <= room.whole && links.len() <= MOST_LINKS && !has_long_path(total, links) {
        return (types.clone(), Vec::new());
    }

    let outgoing = outgoing(total, links);
    let mut is_root = vec![true; total];
    links.iter().for_each(|link| is_root[link.to] = false);
    let failed =
        history.failed.map(|failed| selection.drawn_as(failed)).filter(|failed| types.contains(failed));
    let roots = types.iter().copied().filter(|&each| is_root[each]);
    let mut kept: Vec<Type> = Vec::new();
    for start in failed.into_iter().chain(roots) {
        let mut with_start = kept.clone();
        let is_whole = walk(start, COLLAPSED_LEVELS, &outgoing, room.collapsed, &mut with_start);
        let link_count: usize = with_start.iter().map(|&each| outgoing[each].len()).sum();
        if (!is_whole || link_count > room.links) && !kept.is_empty() {
            break;
        }
        kept = with_start;
    }
    types.iter().partition(|each| kept.contains(each))
}

/// Like [`split`], but keeps `centers`, what they are built from, and what is built directly on them.
pub fn around(history: &History, selection: &Selection, centers: &[Type]) -> (Vec<Type>, Vec<Type>) {
    let Selection { types, links, room, .. } = selection;
    let outgoing = outgoing(history.records.len(), links);
    let mut kept: Vec<Type> = Vec::new();
    for (index, &center) in centers.iter().enumerate() {
        if index > 0 && kept.len() >= room.collapsed {
            break;
        }
        walk(center, room.levels, &outgoing, room.collapsed, &mut kept);
        // Those that point at it have some room of their own.
        let room = room.collapsed.max(kept.len() + FEWEST_DEPENDANTS);
        for link in links.iter().filter(|link| link.to == center) {
            if !walk(link.from, 0, &outgoing, room, &mut kept) {
                break;
            }
        }
    }
    types.iter().partition(|each| kept.contains(each))
}

/// The links from each type, the most urgent first.
fn outgoing(total: usize, links: &[Link]) -> Vec<Vec<&Link>> {
    let mut outgoing: Vec<Vec<&Link>> = vec![Vec::new(); total];
    links.iter().for_each(|link| outgoing[link.from].push(link));
    // A concretization brings the role that was asked for with it, which the reverse would not.
    for links in &mut outgoing {
        sort_by_key(links, |link| (link.failed_at.is_none(), link.relation == Relation::Does));
    }
    outgoing
}

/// `items` under their kinds, in the order of the legend.
pub fn by_kind(items: impl Iterator<Item = (Kind, usize)>) -> Vec<(Kind, Vec<usize>)> {
    let mut groups: Vec<(Kind, Vec<usize>)> = Vec::new();
    for (kind, item) in items {
        match groups.binary_search_by_key(&kind, |group| group.0) {
            Ok(position) => groups[position].1.push(item),
            Err(position) => groups.insert(position, (kind, vec![item])),
        }
    }
    groups
}

/// Says how many of each kind are not drawn, and why.
pub fn left_out_note(focus: Option<&str>, left_out: &[(Kind, Vec<usize>)]) -> String {
    let counts: Vec<String> = left_out.iter().map(|(kind, items)| kind.counted(items.len())).collect();
    let counts = if counts.len() > 2 { counts.join(", ") } else { listed(counts) };
    match focus {
        Some(name) => format!("Focused on {}. Not drawn: {counts}.", shortened(name, 60)),
        None => format!("Collapsed to keep the picture readable: {counts}."),
    }
}

/// Adds `start` and what it leads to, nearest first. Returns whether there was room for it all.
fn walk(start: Type, levels: usize, outgoing: &[Vec<&Link>], room: usize, kept: &mut Vec<Type>) -> bool {
    let mut pending = VecDeque::from([(start, levels, false)]);
    while let Some((next, levels_left, is_needed)) = pending.pop_front() {
        if kept.contains(&next) {
            continue;
        }
        if kept.len() >= if is_needed { 2 * room } else { room } {
            return false;
        }
        kept.push(next);
        for link in &outgoing[next] {
            if explains_its_source(link.relation) {
                pending.push_front((link.to, levels_left, true));
            } else if levels_left > 0 {
                pending.push_back((link.to, levels_left - 1, false));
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
