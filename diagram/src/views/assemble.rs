//! Turns what one of Raku's views selects into a sketch.

use super::{Selection, archetypes, label, select};
use crate::history::{History, Type};
use crate::members::{self, Table};
use crate::sketch::{Direction, Edge, Listing, Sketch, without_repeats};
use crate::{Options, Relation, View, explain, inspection, timeline};
use std::collections::BTreeMap;

pub fn sketch(history: &History, options: &Options) -> Sketch {
    let (mut sketch, node_of) = assemble(history, options);
    for mut explanation in history.finished(explain::of_raku(history)) {
        let nodes = explanation.types.drain(..).filter_map(|id| node_of[history.find(id)?]).collect();
        sketch.add_explanation(explanation, nodes);
    }
    sketch
}

pub fn unexplained_sketch(history: &History, options: &Options) -> Sketch {
    Sketch { is_unexplained: explain::failure_has_cause(history), ..assemble(history, options).0 }
}

/// Also gives, for each type, the node that the view has for it.
fn assemble(history: &History, options: &Options) -> (Sketch, Vec<Option<usize>>) {
    let (selection, tables) = (select(history, options), members::tables(history));
    let mut sketch = Sketch::new(history, Direction::Up);
    (sketch.manner, sketch.notes) = (selection.manner, selection.notes.clone());
    sketch.notes.extend(history.stand_in_note(&|_| true));
    sketch.files = crate::places::ModuleFile::all(history.outcome);
    sketch.types = (0..history.records.len()).map(|subject| listing(history, &tables, subject)).collect();

    let add_node = |sketch: &mut Sketch, subject: Type| {
        let node = sketch.add_node_for(subject, (selection.card)(history, &tables, subject));
        sketch.nodes[node].failed_at = history[subject].failed_at;
        node
    };
    selection.types.iter().for_each(|&subject| _ = add_node(&mut sketch, subject));
    let node_of: Vec<Option<usize>> = (0..history.records.len())
        .map(|subject| sketch.types[selection.drawn_as(subject)].nodes.first().copied())
        .collect();
    for (node, &subject) in selection.types.iter().enumerate() {
        sketch.nodes[node].head = node_of[(selection.head)(history, subject)].unwrap_or(node);
    }
    for subject in 0..history.records.len() {
        sketch.types[subject].nodes = nodes_showing(history, &node_of, subject, options.view);
        if sketch.types[subject].nodes.is_empty() {
            let node = add_node(&mut sketch, subject);
            sketch.nodes[node].is_aside = true;
        }
    }
    add_edges(&mut sketch, history, &selection, &node_of, options.view);

    timeline::fill_in(&mut sketch, history, &node_of);
    match options.view {
        View::Archetypes => sketch.flag_table = archetypes::flag_table(history, &node_of, options),
        View::Members => sketch.tables = tables,
        _ => {}
    }
    (sketch, node_of)
}

fn listing(history: &History, tables: &[Table], subject: Type) -> Listing {
    let record = &history[subject];
    let ends = |relation| history.links_from(subject, relation).map(|link| link.to).collect();
    Listing {
        builtin: record.is_background(),
        whole: history.group_of(subject).unwrap_or(subject),
        parents: ends(Relation::Is),
        roles: ends(Relation::Composes),
        does: ends(Relation::Does),
        ..Listing::new(
            subject,
            record.kind,
            history.whole_title(subject),
            record.step,
            inspection::of(history, tables, subject),
        )
    }
}

/// The node of `subject`, or else those of the nearest role objects that were made from it.
fn nodes_showing(history: &History, node_of: &[Option<usize>], subject: Type, view: View) -> Vec<usize> {
    // A concretization is at most two links from its group.
    let mut generation = vec![subject];
    for _ in 0..if view == View::Archetypes { 1 } else { 3 } {
        let nodes: Vec<usize> = generation.iter().filter_map(|&each| node_of[each]).collect();
        if !nodes.is_empty() {
            return without_repeats(&nodes);
        }
        let made_from = |each: Type| {
            let relations = [Relation::CandidateOf, Relation::SpecializedFrom, Relation::ArgumentsFrom];
            relations
                .into_iter()
                .flat_map(move |relation| history.links_to(each, relation))
                .map(|link| link.from)
        };
        generation = generation.into_iter().flat_map(made_from).collect();
    }
    Vec::new()
}

fn add_edges(
    sketch: &mut Sketch,
    history: &History,
    selection: &Selection,
    node_of: &[Option<usize>],
    view: View,
) {
    let mut known: BTreeMap<(usize, usize, Relation, Vec<String>), usize> = BTreeMap::new();
    for link in &selection.links {
        let (Some(from), Some(to)) = (node_of[link.from], node_of[link.to]) else { continue };
        let label = label(history, link, view);
        let edge = *known.entry((from, to, link.relation, label.clone())).or_insert_with(|| {
            sketch.edges.push(Edge::new(from, link.relation, to, link.step, label));
            sketch.edges.len() - 1
        });
        sketch.edges[edge].failed_at = sketch.edges[edge].failed_at.or(link.failed_at);
    }
}
