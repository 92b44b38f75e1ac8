//! What must not panic, whatever the input.

use quadrinity_core::{Diagnostic, Model, Options, Outcome, Question, SlotPolicy, Span};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Sketch, call_hint, sketch};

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
    options.size = choices.bool().then(|| (choices.u32(1..2000), choices.u32(1..1200)));
    (options.answer, options.dark) = (choices.bool().then_some(0), choices.bool());

    let sketch = sketch(outcome, source, &options);
    let word =
        choices.choice(Vec::from_iter(source.split(|it: char| !it.is_alphanumeric()))).unwrap_or_default();
    look_up(&sketch, outcome, source, word);
    let keys = Vec::from_iter(sketch.types.iter().map(|listing| &listing.key));
    match choices.u8(..6) {
        0 => options.select = Some(word.to_owned()),
        1 | 2 => options.select = choices.choice(keys).cloned(),
        3 => options.focus = choices.choice(keys).cloned(),
        4 => options.open = choices.choice(&sketch.groups).map(|group| group.key.clone()),
        _ => {}
    }

    let diagram = quadrinity_diagram::diagram(outcome, source, &options);
    let step = if choices.bool() { diagram.last_step() } else { choices.usize(..=diagram.last_step()) };
    match choices.u8(..4) {
        0 => diagram.to_svg(step),
        1 => diagram.to_dot(step),
        2 => diagram.to_mermaid(step),
        _ => diagram.to_text(step),
    };
}

/// As the search box and the editor's tooltips do.
fn look_up(sketch: &Sketch, outcome: &Outcome, source: &str, word: &str) {
    sketch.search(word, 10);
    sketch.type_hint(word, None, source);
    sketch.member_hint(word, None, source);
    call_hint(outcome, source, word);
}
