//! What is said of a question in every model: that it could not be asked, or why it did not come to what was expected.

use super::Explanation;
use super::facts::Facts;
use crate::history::History;
use crate::prose::quoted;
use quadrinity_core::trace::DecisionKind;
use quadrinity_core::{Model, Question};

const MARK: &str = " why not ";

/// The question that asks about `expression`, and why it does not come to `expected`. With nothing expected, the plain one.
pub fn why_not(expression: &str, expected: &str, model: Model) -> String {
    let (plain, comment) = (
        split(expression).map_or(expression, |(plain, _)| plain),
        if model == Model::Scheme { ';' } else { '#' },
    );
    if expected.trim().is_empty() {
        plain.into()
    } else {
        format!("{plain} {comment}{MARK}{}", expected.trim())
    }
}

fn split(question: &str) -> Option<(&str, &str)> {
    let (before, expected) = question.rsplit_once(MARK)?;
    Some((before.strip_suffix(['#', ';'])?.trim_end(), expected.trim().trim_end_matches('?')))
}

/// Each explanation comes with its model's own idea of what to light.
pub fn completed<T: Clone + Default>(
    history: &History,
    mut found: Vec<(Explanation, T)>,
) -> Vec<(Explanation, T)> {
    let (outcome, last_step) = (history.outcome, history.outcome.events.len());
    let has =
        |wanted: fn(&DecisionKind) -> bool| outcome.decisions.iter().any(|decision| wanted(&decision.kind));
    let plain = |title: String, verdict: &str| {
        (Explanation::new(title, verdict.into(), None, last_step), T::default())
    };
    match &outcome.question {
        Some(Question::Expression(text)) if !has(|kind| matches!(kind, DecisionKind::Answered { .. })) => {
            let verdict =
                "The program stopped first, so this was never asked. What follows is about the program.";
            found.insert(0, plain(format!("Why is there no answer about {}?", quoted(text)), verdict));
        }
        Some(Question::Expression(text)) if let Some((_, expected)) = split(text) => {
            let mut answer = found.first().cloned().unwrap_or_default();
            answer.0 = match outcome.model {
                Model::Raku => super::why_not::explain(Facts { history }, expected),
                _ => from_reasons(&found, expected, last_step),
            };
            found.insert(0, answer);
        }
        Some(Question::OutputLine(line)) if has(|kind| matches!(kind, DecisionKind::Unfollowed)) => {
            let verdict = "That is not known: too much ran before it to follow its values back. Ask about the expression that made them.";
            found = vec![plain(format!("Why was line {line} printed?"), verdict)];
        }
        Some(Question::OutputLine(line)) if found.is_empty() => {
            let is_printed = (1..=outcome.output.lines().count()).contains(&(*line as usize));
            let verdict = if is_printed {
                "No decision of the object system was found behind what it shows."
            } else {
                "The program printed no such line."
            };
            found.push(plain(format!("Why was line {line} printed?"), verdict));
        }
        _ => {}
    }
    found
}

/// A model's explanation gives a reason for each thing that it passed over, so this picks out those about `expected`.
fn from_reasons<T>(found: &[(Explanation, T)], expected: &str, last_step: usize) -> Explanation {
    let is_named = |text: &str| {
        let mut words = text.split(|it: char| it.is_whitespace() || "(),.'".contains(it));
        words.any(|word| word.trim_matches(['<', '>']) == expected.trim_matches(['<', '>']))
            || (expected.contains(' ') && text.contains(expected))
    };
    let name = quoted(expected);
    let mut why = Explanation::new(
        format!("Why not {name}?"),
        format!("Nothing was chosen there, so nothing stopped {name}."),
        None,
        last_step,
    );
    if let Some((first, _)) = found.first() {
        let reasons = first.sentences.iter().filter(|sentence| is_named(&sentence.text));
        why.sentences = reasons.map(|sentence| super::Sentence { depth: 0, ..sentence.clone() }).collect();
        (why.step, why.span) = (first.step, first.span);
        why.verdict = match why.sentences.is_empty() && !is_named(&first.verdict) {
            true => format!("{name} was not among those that were considered. {}", first.verdict),
            false => first.verdict.clone(),
        };
    }
    why
}
