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
use quadrinity_core::{Model, Outcome};

/// Explains what the run's [`Question`](quadrinity_core::Question) is about, the most relevant first.
/// A run that failed has its failure explained even without a question.
pub fn explain(outcome: &Outcome, source: &str) -> Vec<Explanation> {
    explanations(&History::replay(outcome, source))
}

/// A Raku run's explanations, each with the nodes of `graph` that draw its types.
pub(crate) fn placed(history: &History, graph: &Graph) -> Vec<Explanation> {
    let mut explanations = selection::explanations(history);
    for Explanation { types, nodes, .. } in &mut explanations {
        nodes.extend(types.drain(..).filter_map(|id| graph.node_of[history.find(id)?]));
    }
    explanations
}

/// Makes each explanation's path: its nodes that are there at its step, and the edges between them.
pub(crate) fn connect(diagram: &mut Drawing) {
    for Explanation { nodes, step, .. } in &mut diagram.explanations {
        let mut is_lit = vec![false; diagram.nodes.len()];
        nodes
            .retain(|&node| diagram.nodes[node].step <= *step && !std::mem::replace(&mut is_lit[node], true));
        let joins = |edge: &Edge| edge.step <= *step && is_lit[edge.from] && is_lit[edge.to];
        let edges = (0..diagram.edges.len()).filter(|&index| joins(&diagram.edges[index])).collect();
        diagram.paths.push(Path { nodes: std::mem::take(nodes), edges });
    }
}

/// What the diagnostics say of the failure that the question is about, in any model.
pub(crate) fn failures(history: &History) -> Vec<Explanation> {
    failure::explanations(facts::Facts { history })
}

/// Whether a Raku run has a failure to explain.
pub(crate) fn failure_has_cause(history: &History) -> bool {
    failure::has_cause(facts::Facts { history })
}

/// Each model explains its own decisions.
fn explanations(history: &History) -> Vec<Explanation> {
    match history.outcome.model {
        Model::Scheme => crate::scheme::explanations(history),
        Model::Smop => crate::smop::explanations(history.outcome),
        Model::Raku => selection::explanations(history),
        Model::Parrot => crate::parrot::explanations(history),
        _ => Vec::new(),
    }
}
