//! Answers to "why?", made from the decisions that a run recorded.

mod answers;
mod archetype;
mod build;
mod candidates;
mod check;
mod coercion;
mod conflict;
mod explanation;
mod facts;
mod failure;
mod hint;
mod identity;
mod members;
mod method;
mod order;
mod redispatch;
mod requirements;
mod selection;
mod why_not;

pub use answers::{completed, why_not};
pub use explanation::{Explanation, Sentence};
pub use hint::call_hint;

use crate::history::History;
use quadrinity_core::Outcome;

/// Explains what the run's [`Question`](quadrinity_core::Question) is about, the most relevant first.
/// A run that failed has its failure explained even without a question.
pub fn explain(outcome: &Outcome, source: &str) -> Vec<Explanation> {
    let history = History::replay(outcome, source);
    history.finished((crate::models::declaration(outcome.model).explanations)(&history))
}

/// A Raku run's explanations, each with the types to light.
pub(crate) fn of_raku(history: &History) -> Vec<Explanation> {
    let explanations = selection::explanations(history).into_iter().map(|it| (it, ())).collect();
    completed(history, explanations).into_iter().map(|(it, ())| it).collect()
}

/// What the diagnostics say of the failure that the question is about, in any model.
pub(crate) fn failures(history: &History) -> Vec<Explanation> {
    failure::explanations(facts::Facts { history })
}

/// Whether a Raku run has a failure to explain.
pub(crate) fn failure_has_cause(history: &History) -> bool {
    failure::has_cause(facts::Facts { history })
}
