//! Answers to "why?", made from the decisions that a run recorded.

mod archetype;
mod build;
mod candidates;
mod check;
mod coercion;
mod conflict;
mod explanation;
mod facts;
mod failure;
mod identity;
mod members;
mod method;
mod order;
mod redispatch;
mod selection;

pub use explanation::{Explanation, Sentence};

use crate::graph::Graph;
use crate::history::History;
use crate::{Drawing, Edge, Path};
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
    for Explanation { types, nodes, .. } in &mut explanations {
        nodes.extend(types.drain(..).filter_map(|id| graph.node_of[history.find(id)?]));
    }
    explanations
}

/// Makes each explanation's path: its nodes that are there at its step, and the edges between them.
pub(crate) fn connect(diagram: &mut Drawing) {
    for Explanation { nodes, step, .. } in &mut diagram.explanations {
        let mut seen = BTreeSet::new();
        nodes.retain(|&node| diagram.nodes[node].step <= *step && seen.insert(node));
        let joins = |edge: &Edge| edge.step <= *step && seen.contains(&edge.from) && seen.contains(&edge.to);
        let edges = (0..diagram.edges.len()).filter(|&index| joins(&diagram.edges[index])).collect();
        diagram.paths.push(Path { nodes: std::mem::take(nodes), edges });
    }
}

/// What the diagnostics say of the failure that the question is about, in any model.
pub(crate) fn failures(history: &History) -> Vec<Explanation> {
    failure::explanations(facts::Facts { history })
}

/// Each model explains its own decisions.
fn explanations(history: &History) -> Vec<Explanation> {
    match history.outcome.model {
        quadrinity_core::Model::Scheme => crate::scheme::explanations(history),
        quadrinity_core::Model::Smop => crate::smop::explanations(history.outcome),
        quadrinity_core::Model::Raku => selection::explanations(history),
        quadrinity_core::Model::Parrot => crate::parrot::explanations(history),
        _ => Vec::new(),
    }
}
