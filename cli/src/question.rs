//! What `explain` is asked, and how it prints the answer.

use crate::arguments::{Explain, Position};
use crate::source::Source;
use quadrinity_core::Model;
use quadrinity_core::trace::DecisionKind;
use quadrinity_core::{Diagnostic, Outcome, Question, Span};
use quadrinity_diagram::internal::for_terminal;
use quadrinity_diagram::internal::why_not;

pub fn asked(explain: &Explain, source: &Source, model: Model) -> Result<Option<Question>, String> {
    Ok(match (&explain.expression, explain.at, explain.output_line) {
        (Some(text), ..) if let Some(expected) = &explain.why_not => {
            Some(about(&why_not(text, expected, model))?)
        }
        (Some(text), ..) => Some(about(text)?),
        (_, Some(position), _) => Some(Question::Place(character_at(position, source)?)),
        (_, _, line) => line.map(Question::OutputLine),
    })
}

pub fn about(expression: &str) -> Result<Question, String> {
    if expression.trim().is_empty() {
        return Err("the expression is empty".into());
    }
    Ok(Question::Expression(expression.to_owned()))
}

fn character_at(Position { line, column }: Position, source: &Source) -> Result<Span, String> {
    // Editors do not count a byte order mark as a column.
    let text = source.text.strip_prefix('\u{feff}').unwrap_or(&source.text);
    let mut lines = text.split_inclusive('\n');
    let before: usize = lines.by_ref().take(line - 1).map(str::len).sum();
    let found = lines.next().and_then(|line| line.char_indices().nth(column - 1));
    let (offset, character) =
        found.ok_or_else(|| format!("{} has no line {line} with a column {column}", source.name))?;
    let start = (source.text.len() - text.len() + before + offset) as u32;
    Ok(Span { start, end: start + character.len_utf8() as u32 })
}

/// What the expression printed and gave, and then each explanation.
pub fn answer(outcome: &Outcome, source: &Source) -> String {
    let mut text = String::new();
    if let Some(Question::Expression(expression)) = &outcome.question {
        if let Some(DecisionKind::Answered { printed, .. }) = outcome.decisions.last().map(|it| &it.kind) {
            text.extend(printed.lines().map(|line| format!("{line}\n")));
        }
        text.extend(
            outcome
                .answer
                .as_ref()
                .map(|value| for_terminal(&format!("{} gives {value}\n", expression.trim()))),
        );
    }
    for explanation in quadrinity_diagram::explain(outcome, &source.text) {
        let gap = if text.is_empty() { "" } else { "\n" };
        text += &for_terminal(&format!("{gap}{}", explanation.display(&source.text)));
    }
    if text.is_empty() {
        text += match outcome.question {
            Some(_) => "The metamodel decided nothing there.\n",
            None => "No decision of the metamodel made this program fail. Give an expression to ask about.\n",
        };
    }
    text
}

/// How the expression failed, if it did.
pub fn failures(outcome: &Outcome) -> &[Diagnostic] {
    match outcome.decisions.last().map(|decision| &decision.kind) {
        Some(DecisionKind::Answered { failures, .. }) => failures,
        _ => &[],
    }
}

/// The source with the expression as one more line, which is where its places point.
pub fn with_expression(source: &Source, outcome: &Outcome) -> Source {
    let text = match &outcome.question {
        Some(Question::Expression(expression)) => format!("{}\n{expression}", source.text),
        _ => source.text.clone(),
    };
    Source { name: format!("{}, then the expression", source.name), text }
}
