//! Why the program, or the question's expression, failed.

use super::facts::Facts;
use super::selection::{explain_decision, explain_event};
use super::{Explanation, conflict};
use crate::history::on_one_line;
use crate::text::shortened;
use quadrinity_core::trace::{DecisionKind, EventKind, Manner, Search};
use quadrinity_core::{Diagnostic, DiagnosticKind, Question, Span};
use std::ops::RangeInclusive;

const MESSAGE_COLUMNS: usize = 400;

/// The failure that the question is about. Without a question, the program's, if a decision caused it.
pub fn explanations(facts: Facts) -> Vec<Explanation> {
    let outcome = facts.history.outcome;
    let ended = facts.events().rev().find_map(|(step, event)| match event.kind {
        EventKind::Failed { diagnostic, .. } => Some((step, outcome.diagnostics.get(diagnostic as usize..)?)),
        _ => None,
    });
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

/// The decisions among `steps` that are behind `failures`.
fn caused(facts: Facts, failures: &[Diagnostic], steps: RangeInclusive<usize>) -> Option<Vec<Explanation>> {
    let first = failures.first().filter(|failure| failure.kind == DiagnosticKind::Error)?;
    let mut decisions = facts.history.outcome.decisions.iter().enumerate();
    if let Some((index, decision)) =
        decisions.rfind(|(_, it)| it.fatal && steps.contains(&(it.step as usize)))
    {
        let mut explanations = explain_decision(facts, index, decision);
        if let (DecisionKind::MethodSought(Search { manner: Manner::Ordinary, .. }), Some(hint), [only]) =
            (&decision.kind, &first.hint, &mut explanations[..])
        {
            only.say(None, format!("Hint: {}", sentence(hint)));
        }
        return Some(explanations);
    }

    let mut events =
        facts.events().rev().filter(|(step, event)| steps.contains(step) && event.span == first.span);
    let explanations = events.find_map(|(step, event)| match event.kind {
        EventKind::CandidateSelected { chosen: None, .. } | EventKind::ArchetypeRefused { .. } => {
            Some(explain_event(facts, step, event))
        }
        EventKind::ConcretizationApplied { target, .. } => {
            Some(conflict::behind(facts, facts.consumer(target), failures))
        }
        _ => None,
    });
    explanations.filter(|explanations| !explanations.is_empty())
}

/// What the diagnostic says, for a failure that no decision of the metamodel accounts for.
fn reported(facts: Facts, subject: &str, failures: &[Diagnostic]) -> Option<Vec<Explanation>> {
    let failure = failures.first()?;
    let verb =
        if matches!(failure.kind, DiagnosticKind::Error | DiagnosticKind::Syntax) { "fail" } else { "stop" };
    let title = format!("Why did the {subject} {verb}?");
    let mut explanation =
        Explanation::new(title, sentence(&failure.message), failure.span, facts.last_step());
    for label in &failure.related {
        explanation.say(Some(label.span), format!("See also: {}", sentence(&label.message)));
    }
    if let Some(hint) = &failure.hint {
        explanation.say(failure.span, format!("Hint: {}", sentence(hint)));
    }
    explanation.light(facts.history.failed.filter(|_| subject == "program").map(|failed| facts.id(failed)));
    Some(vec![explanation])
}

fn sentence(message: &str) -> String {
    let message = shortened(&on_one_line(message), MESSAGE_COLUMNS);
    if message.ends_with(['.', '?', '!']) { message } else { message + "." }
}
