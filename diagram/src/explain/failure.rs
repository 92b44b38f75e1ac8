//! Why the program, or the question's expression, failed.

use super::facts::Facts;
use super::selection::{explain_decision, explain_event};
use super::{Explanation, conflict};
use crate::prose::as_sentence;
use quadrinity_core::trace::{Decision, DecisionKind, Event, EventKind, Manner, Search, TypeId};
use quadrinity_core::{Diagnostic, DiagnosticKind, Question, Span};
use std::ops::RangeInclusive;

/// The failure that the question is about. Without a question, the program's, if a decision caused it.
pub fn explanations(facts: Facts) -> Vec<Explanation> {
    let outcome = facts.history.outcome;
    let ended = ending(facts);
    if let Some(DecisionKind::Answered { failures, .. }) = outcome.decisions.last().map(|it| &it.kind) {
        let steps = ended.map_or(0, |(step, _)| step)..=facts.last_step();
        return caused(facts, failures, steps)
            .or_else(|| reported(facts, "expression", failures))
            .unwrap_or_default();
    }

    let Some((step, failures)) = ended else { return Vec::new() };
    let is_asked = match outcome.question {
        Some(Question::Place(place)) => {
            let touches = |span: Span| span.start <= place.end && place.start <= span.end;
            failures.iter().flat_map(|failure| failure.span).any(touches)
        }
        Some(Question::OutputLine(line)) => line as usize > outcome.output.lines().count(),
        _ => true,
    };
    let plain = || reported(facts, "program", failures).filter(|_| outcome.question.is_some());
    is_asked.then(|| caused(facts, failures, 0..=step).or_else(plain)).flatten().unwrap_or_default()
}

/// Whether a decision is behind the program's failure. This links none of the code that explains it.
pub fn has_cause(facts: Facts) -> bool {
    ending(facts).is_some_and(|(step, failures)| cause(facts, failures, 0..=step).is_some())
}

/// The step at which the program failed, and the diagnostics of that.
fn ending(facts: Facts<'_>) -> Option<(usize, &[Diagnostic])> {
    let diagnostics = &facts.history.outcome.diagnostics;
    facts.events().rev().find_map(|(step, event)| match event.kind {
        EventKind::Failed { diagnostic, .. } => Some((step, diagnostics.get(diagnostic as usize..)?)),
        _ => None,
    })
}

enum Cause<'a> {
    Decision(usize, &'a Decision),
    Event(usize, &'a Event),
    Composition(TypeId),
}

/// The decision among `steps` that is behind `failures`.
fn cause<'a>(facts: Facts<'a>, failures: &[Diagnostic], steps: RangeInclusive<usize>) -> Option<Cause<'a>> {
    let first = failures.first().filter(|failure| failure.kind == DiagnosticKind::Error)?;
    let mut decisions = facts.history.outcome.decisions.iter().enumerate();
    let fatal = decisions.rfind(|(_, it)| it.fatal && steps.contains(&(it.step as usize)));
    fatal.map(|(index, decision)| Cause::Decision(index, decision)).or_else(|| {
        let mut events =
            facts.events().rev().filter(|(step, event)| steps.contains(step) && event.span == first.span);
        events.find_map(|(step, event)| match event.kind {
            EventKind::CandidateSelected { chosen: None, .. } | EventKind::ArchetypeRefused { .. } => {
                Some(Cause::Event(step, event))
            }
            EventKind::ConcretizationApplied { target, .. } => Some(Cause::Composition(target)),
            _ => None,
        })
    })
}

fn caused(facts: Facts, failures: &[Diagnostic], steps: RangeInclusive<usize>) -> Option<Vec<Explanation>> {
    let explanations = match cause(facts, failures, steps)? {
        Cause::Decision(index, decision) => {
            let mut explanations = explain_decision(facts, index, decision);
            if let (DecisionKind::MethodSought(Search { manner: Manner::Ordinary, .. }), Some(hint), [only]) =
                (&decision.kind, &failures[0].hint, &mut explanations[..])
            {
                only.say(None, format!("Hint: {}", as_sentence(hint)));
            }
            return Some(explanations);
        }
        Cause::Event(step, event) => explain_event(facts, step, event),
        Cause::Composition(target) => conflict::behind(facts, facts.consumer(target), failures),
    };
    Some(explanations).filter(|explanations| !explanations.is_empty())
}

/// What the diagnostic says, for a failure that no decision of the metamodel accounts for.
fn reported(facts: Facts, subject: &str, failures: &[Diagnostic]) -> Option<Vec<Explanation>> {
    let failure = failures.first()?;
    let verb =
        if matches!(failure.kind, DiagnosticKind::Error | DiagnosticKind::Syntax) { "fail" } else { "stop" };
    let title = format!("Why did the {subject} {verb}?");
    let mut explanation =
        Explanation::new(title, as_sentence(&failure.message), failure.span, facts.last_step());
    for label in &failure.related {
        explanation.say(Some(label.span), format!("See also: {}", as_sentence(&label.message)));
    }
    if let Some(hint) = &failure.hint {
        explanation.say(failure.span, format!("Hint: {}", as_sentence(hint)));
    }
    explanation.light(facts.history.failed.filter(|_| subject == "program").map(|failed| facts.id(failed)));
    Some(vec![explanation])
}
