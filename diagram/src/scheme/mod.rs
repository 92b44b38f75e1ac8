//! The views of the Scheme model.

mod classes;
mod dispatch;
mod explain;
mod sentences;
mod slots;
mod world;

use crate::history::History;
use crate::models::{Declaration, Face};
use crate::sketch::{Direction, Sketch};
use crate::{Explanation, Options, View};
use std::collections::BTreeMap;
use world::{Subject, World};

pub use sentences::{policy_name, policy_rule};

/// The node that draws each subject.
type Nodes = BTreeMap<Subject, usize>;

/// The most calls or uses that one card follows. Each adds lines to it for the whole run.
const MOST_VERSIONS: usize = 60;

pub const SCHEME: Declaration = Declaration {
    face: Face {
        title: "Sagittarius",
        language: Some("Scheme"),
        views: &[View::Classes, View::Slots],
        question_prompt: "Type an expression, or select a call",
    },
    sketch,
    explanations,
    dialect: crate::compare::SCHEME,
};

fn sketch(history: &History, options: &Options) -> Sketch {
    let world = World::replay(history);
    let mut sketch = Sketch::new(history, Direction::Up);
    let node_of = match options.view {
        View::Slots => slots::draw(&world, &mut sketch),
        _ => classes::draw(&world, &mut sketch, options.builtins),
    };
    let nodes = |subjects: Vec<Subject>| -> Vec<usize> {
        subjects.iter().filter_map(|subject| node_of.get(subject).copied()).collect()
    };
    for (step, _, event) in world::events(history) {
        sketch.describe(step, sentences::sentence(&world, event));
        sketch.light(step, &nodes(world::concerned(event)), &[]);
    }
    for (explanation, subjects) in explain::explanations(&world) {
        sketch.add_explanation(explanation, nodes(subjects));
    }
    sketch.ignores_slot_policy = world.classes.values().all(|class| {
        class.is_record_type
            || class
                .precedence
                .iter()
                .filter(|&id| world.classes.get(id).is_some_and(|it| !it.direct_slots.is_empty()))
                .count()
                < 2
    });
    if sketch.nodes.iter().all(|node| node.is_aside) {
        sketch.notes.push("Define a class or a record type, and it appears here.".into());
    }
    sketch.inferred(history)
}

fn explanations(history: &History) -> Vec<Explanation> {
    explain::explanations(&World::replay(history)).into_iter().map(|(explanation, _)| explanation).collect()
}
