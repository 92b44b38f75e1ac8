//! Answers to "why?", made from the decisions that a run recorded.

mod explanation;

pub use explanation::{Explanation, Sentence};

use crate::graph::Graph;
use crate::history::History;
use crate::{Diagram, Edge, prose};
use quadrinity_core::Outcome;
use std::collections::BTreeSet;

/// Explains what the run's [`Question`](quadrinity_core::Question) is about, the most relevant first.
/// A run that failed has its failure explained even without a question.
pub fn explain(outcome: &Outcome, source: &str) -> Vec<Explanation> {
    explanations(&History::replay(outcome, source))
}

/// The explanations, each with the nodes of `graph` that draw its types.
pub(crate) fn placed(history: &History, graph: &Graph) -> Vec<Explanation> {
    let mut explanations = explanations(history);
    for Explanation { path, nodes, .. } in &mut explanations {
        nodes.extend(path.drain(..).filter_map(|id| graph.node_of[history.find(id)?]));
    }
    explanations
}

/// Keeps each explanation's nodes that are there at its step, and adds the edges between them.
pub(crate) fn connect(diagram: &mut Diagram) {
    for Explanation { nodes, edges, step, .. } in &mut diagram.explanations {
        let mut seen = BTreeSet::new();
        nodes.retain(|&node| diagram.nodes[node].step <= *step && seen.insert(node));
        let joins = |edge: &Edge| edge.step <= *step && seen.contains(&edge.from) && seen.contains(&edge.to);
        *edges = (0..diagram.edges.len()).filter(|&index| joins(&diagram.edges[index])).collect();
    }
}

/// Each model explains its own decisions.
fn explanations(history: &History) -> Vec<Explanation> {
    match history.outcome.model {
        quadrinity_core::Model::Raku => raku(history),
        quadrinity_core::Model::Smop => crate::smop::explanations(history.outcome),
        _ => Vec::new(),
    }
}

fn raku(history: &History) -> Vec<Explanation> {
    let asked = history.outcome.events.iter().enumerate().filter(|(_, event)| event.asked);
    asked
        .map(|(index, event)| {
            let verdict = prose::sentence(history, &event.kind);
            let mut explanation =
                Explanation::new("What happened here?".into(), verdict, event.span, index + 1);
            explanation.say(event.span, format!("This is step {}.", index + 1));
            explanation.light(crate::timeline::concerned(&event.kind));
            explanation
        })
        .collect()
}
