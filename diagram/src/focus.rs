//! Lists a Raku run's types, and finds what stands for the one to focus on.

use crate::history::{History, Type};
use crate::sorting::sort_by_key;
use crate::views::Selection;
use crate::{Listing, Relation, View, listing};

/// Every type, in order of appearance. Keys are the same in every view.
pub fn listed_types(history: &History) -> (Vec<Type>, Vec<Listing>) {
    let mut types: Vec<Type> = (0..history.records.len()).collect();
    sort_by_key(&mut types, |&each| history[each].step);
    let listing = |&each: &Type| {
        let record = &history[each];
        Listing::new(record.kind, history.title(each), record.info.builtin, record.step, record.info.span)
    };
    let mut listings: Vec<Listing> = types.iter().map(listing).collect();
    listing::number_namesakes(&mut listings);
    (types, listings)
}

/// The types of `selection` that show `focus`: itself, or else the nearest role objects that were
/// made from it. With none of those, it joins the selection on its own.
pub fn centers(history: &History, selection: &mut Selection, focus: Type, view: View) -> Vec<Type> {
    let mut is_selected = vec![false; history.records.len()];
    selection.types.iter().for_each(|&each| is_selected[each] = true);
    // A concretization is at most two links from its group.
    let mut generation = vec![focus];
    for _ in 0..if view == View::Archetypes { 1 } else { 3 } {
        let drawn = generation.iter().map(|&each| selection.drawn_as(each));
        let centers: Vec<Type> = drawn.filter(|&each| is_selected[each]).collect();
        if !centers.is_empty() {
            return centers;
        }
        use Relation::{ArgumentsFrom, CandidateOf, SpecializedFrom};
        let links = history.links.iter().filter(|link| {
            matches!(link.relation, CandidateOf | SpecializedFrom | ArgumentsFrom)
                && generation.contains(&link.to)
        });
        generation = links.map(|link| link.from).collect();
    }
    selection.types.push(selection.drawn_as(focus));
    vec![selection.drawn_as(focus)]
}
