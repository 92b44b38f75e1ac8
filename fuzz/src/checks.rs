//! What must not panic, whatever the input.

use quadrinity_core::{Diagnostic, Model, Options, Outcome, Question, SlotPolicy, Span};
use quadrinity_diagram::View;

/// Stands in for the time limit, so that an input does the same on any machine.
const QUESTIONS: usize = 100;

/// Runs a program with tracing on, and draws and explains its trace.
///
/// The first line is a file extension, which chooses the model, and maybe an expression to ask about.
/// Gives nothing if it is not.
pub fn run(input: &str) -> Option<Outcome> {
    let (first_line, source) = input.split_once('\n')?;
    let (extension, expression) = first_line.split_once(' ').unwrap_or((first_line, ""));
    let model = Model::from_extension(extension)?;

    // What the input does not spell out follows from its length, which most mutations change.
    let mut choices = fastrand::Rng::with_seed(source.len() as u64);
    let options = options(model, source, expression, &mut choices);
    let mut questions = 0..QUESTIONS;
    let outcome = quadrinity_core::run(source, &options, &mut || questions.next().is_some());
    if expression.is_empty() {
        check_places(source, &outcome.diagnostics);
    }
    draw(&outcome, source, &mut choices);
    if model == Model::Raku && choices.u8(..16) == 0 {
        let mut questions = 0..QUESTIONS;
        quadrinity_diagram::internal::compare::compare(source, &options, &mut || questions.next().is_some());
    }
    Some(outcome)
}

/// Whoever shows a diagnostic slices the source by its spans.
pub fn check_places(source: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        for span in diagnostic.related.iter().map(|label| label.span).chain(diagnostic.span) {
            let place = source.get(span.start as usize..span.end as usize);
            assert!(place.is_some(), "a span is not a part of the source: {diagnostic:?}");
        }
    }
}

fn options(model: Model, source: &str, expression: &str, choices: &mut fastrand::Rng) -> Options {
    let mut options = Options::default();
    (options.model, options.trace) = (model, true);
    options.slots = SlotPolicy::ALL[choices.usize(..SlotPolicy::ALL.len())];
    options.question = match choices.u8(..4) {
        _ if !expression.is_empty() => Some(Question::Expression(expression.into())),
        0 => Some(Question::OutputLine(choices.u32(1..5))),
        1 => {
            let start = choices.u32(..=source.len() as u32);
            Some(Question::Place(Span { start, end: start + 1 }))
        }
        _ => None,
    };
    let limits = &mut options.limits;
    (limits.call_depth, limits.heap_bytes, limits.number_bits) = (1_000, 8 << 20, 1 << 14);
    (limits.output_bytes, limits.trace_events) = (1 << 16, 500);
    options
}

fn draw(outcome: &Outcome, source: &str, choices: &mut fastrand::Rng) {
    let views = View::of(outcome.model);
    let mut options = quadrinity_diagram::Options::new(views[choices.usize(..views.len())]);
    options.builtins = choices.u8(..8) == 0;
    let diagram = quadrinity_diagram::diagram(outcome, source, &options);
    let step = choices.usize(..=diagram.last_step());
    match choices.u8(..4) {
        0 => diagram.to_svg(step),
        1 => diagram.to_dot(step),
        2 => diagram.to_mermaid(step),
        _ => diagram.to_text(step),
    };
}
