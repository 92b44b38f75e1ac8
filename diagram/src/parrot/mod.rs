//! The views of the Parrot model, and its explanations.

mod cards;
mod explain;
mod lookups;
mod pmcs;
mod replay;
mod sentences;

use crate::history::History;
use crate::models::{Declaration, Face};
use crate::sketch::{Direction, Sketch};
use crate::{Explanation, Options, View};
use replay::Replay;

pub const PARROT: Declaration = Declaration {
    face: Face {
        title: "Parrot",
        language: Some("PIR"),
        views: &[View::Pmcs, View::Lookups],
        question_prompt: "Type an instruction, such as a method call",
    },
    sketch,
    explanations,
    dialect: crate::compare::PARROT,
};

fn sketch(history: &History, options: &Options) -> Sketch {
    let replay = Replay::new(history);
    let is_lookups = options.view == View::Lookups;
    let mut sketch = Sketch::new(history, if is_lookups { Direction::Down } else { Direction::Up });
    for (step, event) in replay.events() {
        sketch.describe(step, replay.sentence(step, event));
    }
    let nodes =
        if is_lookups { lookups::draw(&replay, &mut sketch) } else { pmcs::draw(&replay, &mut sketch) };

    for (step, _) in replay.events() {
        let concerned = replay.concerned(step).into_iter().filter_map(|pmc| nodes.get(&pmc).copied());
        sketch.light(step, &concerned.collect::<Vec<_>>(), &[]);
    }
    for (explanation, steps) in replay.explanations() {
        let nodes = steps.iter().flat_map(|step| &sketch.steps[step - 1].nodes).copied().collect();
        sketch.add_explanation(explanation, nodes);
    }
    sketch.inferred(history)
}

fn explanations(history: &History) -> Vec<Explanation> {
    Replay::new(history).explanations().into_iter().map(|(explanation, _)| explanation).collect()
}
