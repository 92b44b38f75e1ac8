//! Where did `callsame` go?

use super::Explanation;
use super::facts::{Facts, MOST_ITEMS, opening};
use quadrinity_core::trace::{Decision, DecisionKind, Routine};

/// Tells each step that the call decided at `index` deferred to, and says whether there was any.
pub fn follow(facts: Facts, explanation: &mut Explanation, index: usize) -> bool {
    let steps = facts.history.outcome.decisions.iter().filter_map(|decision| match &decision.kind {
        DecisionKind::Redispatched { call, from, to, .. } if *call == Some(index as u32) => {
            Some((decision, from, to))
        }
        _ => None,
    });
    let before = explanation.sentences.len();
    for (decision, from, to) in steps.take(MOST_ITEMS) {
        explanation.say(decision.span, step(facts, from.as_ref(), to.as_ref()));
        explanation.light(to.iter().flat_map(|to| to.origin));
    }
    explanation.sentences.len() > before
}

/// A redispatch whose call was not asked about.
pub fn alone(
    facts: Facts,
    index: usize,
    decision: &Decision,
    from: Option<&Routine>,
    to: Option<&Routine>,
) -> Explanation {
    let mut explanation =
        Explanation::of(decision, "Where did this call defer to?".into(), step(facts, from, to));
    explanation.say(
        to.and_then(|to| to.span),
        "A call defers through wrappers, then the other candidates that fit, then the rest of the invocant's MRO.",
    );
    explanation.light([from, to].into_iter().flatten().flat_map(|routine| routine.origin));
    follow(facts, &mut explanation, index);
    explanation
}

fn step(facts: Facts, from: Option<&Routine>, to: Option<&Routine>) -> String {
    opening(match (from.map(|from| facts.routine(from)), to.map(|to| facts.routine(to))) {
        (Some(from), Some(to)) => format!("{from} deferred to {to}."),
        (Some(from), None) => format!("{from} deferred, but nothing comes next, so it got Nil."),
        (None, Some(to)) => format!("That candidate did not bind, so the call went on to {to}."),
        (None, None) => "That candidate did not bind, and nothing comes next, so the result was Nil.".into(),
    })
}
