//! The views of the SMOP model.

mod cards;
mod explain;
mod piles;
mod sentences;
mod world;

use crate::history::History;
use crate::models::{Declaration, Face};
use crate::sketch::{Direction, Sketch};
use crate::{Explanation, Options, Relation, View};
use quadrinity_core::Outcome;
use quadrinity_core::trace::{PileAnswer, SmopEvent};
use std::collections::BTreeMap;
use world::{Thing, World, events};

pub const SMOP: Declaration = Declaration {
    face: Face {
        title: "SMOP",
        language: None,
        views: &[View::Pile, View::Storage],
        question_prompt: "Type an expression, or select a call",
    },
    sketch,
    explanations,
    dialect: crate::compare::SMOP,
};

fn sketch(history: &History, options: &Options) -> Sketch {
    let (outcome, shows_piles) = (history.outcome, options.view == View::Pile);
    let world = World::replay(outcome);
    let mut sketch = Sketch::new(history, Direction::Up);

    let found = finds(outcome);
    let mut node_of = BTreeMap::new();
    for (&number, thing) in world.things.iter().filter(|(_, thing)| !shows_piles || matters_to_lookup(thing))
    {
        let found_at = |name: &str| found.get(&(number, name)).cloned().unwrap_or_default();
        let card = if shows_piles {
            cards::with_pile(&world, thing, found_at)
        } else {
            cards::with_storage(&world, thing)
        };
        node_of.insert(number, sketch.add_node(card, cards::inspection(&world, thing)));
    }
    for (number, &from) in &node_of {
        let thing = &world.things[number];
        for entry in &thing.pile {
            let Some(&to) = node_of.get(&entry.thing) else { continue };
            let relation = match entry.by_does {
                _ if thing.prototype == Some(entry.thing) => Relation::InstanceOf,
                true => Relation::Does,
                false => Relation::Is,
            };
            let edge = sketch.add_edge(from, relation, to, entry.step);
            entry.asked_at.iter().for_each(|&step| sketch.light(step, &[], &[edge]));
        }
    }
    let nodes = |things: Vec<u32>| -> Vec<usize> {
        things.iter().filter_map(|thing| node_of.get(thing).copied()).collect()
    };
    for (step, event) in events(outcome) {
        sketch.describe(step, sentences::sentence(&world, event));
        sketch.light(step, &nodes(sentences::concerned(event)), &[]);
    }
    for (explanation, path) in explain::explanations(history, &world) {
        sketch.add_explanation(explanation, nodes(path));
    }
    if world.things.is_empty() {
        sketch.notes.push("Declare a class, and its prototype appears here.".into());
    }
    let mut sketch = sketch.inferred(history);
    // `is` puts a parent on top of the pile, which is asked from the bottom.
    sketch.types.iter_mut().for_each(|listing| listing.parents.reverse());
    sketch
}

fn explanations(history: &History) -> Vec<Explanation> {
    explain::explanations(history, &World::replay(history.outcome))
        .into_iter()
        .map(|(explanation, _)| explanation)
        .collect()
}

/// An object that was never asked for a method, and has added nothing, would only crowd the piles.
fn matters_to_lookup(thing: &Thing) -> bool {
    thing.prototype.is_none() || thing.was_called || thing.pile.len() > 1 || !thing.definitions.is_empty()
}

/// For each participant and method name, the steps at which a lookup found it.
fn finds(outcome: &Outcome) -> BTreeMap<(u32, &str), Vec<usize>> {
    let mut found: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (step, event) in events(outcome) {
        if let SmopEvent::SmopEntryAsked { entry, name, answer: PileAnswer::Has, .. }
        | SmopEvent::SmopLookupEnded { holder: Some(entry), name, .. } = event
        {
            found.entry((*entry, name.as_str())).or_default().push(step);
        }
    }
    found
}
