//! Names the cause when a program fails because it is in another language, or has been through a word processor.

use alloc::format;
use session::{DiagnosticKind, Model, Outcome};

pub fn name_cause(outcome: &mut Outcome, source: &str) {
    let model = outcome.model;
    let Some(failure) = outcome.diagnostics.iter_mut().find(|it| it.kind != DiagnosticKind::Warning) else {
        return;
    };
    let Some(span) = failure.span.filter(|_| failure.kind != DiagnosticKind::Limit) else { return };
    let (Some(before), Some(rest)) = (source.get(..span.start as usize), source.get(span.start as usize..))
    else {
        return;
    };
    let suspect = match failure.kind {
        DiagnosticKind::Syntax => source[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next(),
        _ => rest.get(..span.end.saturating_sub(span.start) as usize).filter(|name| !name.contains('"')),
    };
    let quote = suspect.and_then(|text| text.chars().find(|it| "“”„‘’".contains(*it)));
    match (language_of(source), quote) {
        (Some(other), _) if language(other) != language(model) && outcome.output.is_empty() => {
            failure.message = format!(
                "this looks like {}, but was run as {}: {}",
                language(other),
                language(model),
                failure.message
            );
            failure.hint = Some(format!(
                "choose the model '{}', or end the file's name in .{}",
                other.name(),
                other.extension()
            ));
            failure.kind = DiagnosticKind::Syntax;
            outcome.status = session::Status::Failed;
        }
        (_, Some(quote)) if language(model) != language(Model::Raku) => {
            failure.message = format!(
                "{quote} is a typographic quote, which {} does not have: {}",
                language(model),
                failure.message
            );
            failure.hint = Some("type a plain \" or ' in its place".into());
        }
        _ => {}
    }
}

fn language(model: Model) -> &'static str {
    match model {
        Model::Parrot => "PIR",
        Model::Scheme => "Scheme",
        _ => "Raku",
    }
}

/// Goes by how the first line of code starts. Nothing, unless that could be only one language.
fn language_of(source: &str) -> Option<Model> {
    let mut lines = source.lines().map(|line| line.trim_start_matches('\u{feff}').trim_start());
    let line = lines.find(|line| !line.is_empty() && !line.starts_with(['#', ';']))?;
    let starts = |words: &[&str]| words.iter().any(|word| line.starts_with(word));
    if starts(&["(define", "(import ", "(library ", "(display ", "(let ", "(let* "]) {
        Some(Model::Scheme)
    } else if starts(&[".sub ", ".namespace ", ".HLL ", ".include "]) {
        Some(Model::Parrot)
    } else {
        let has_raku_start = starts(&[
            "class ", "role ", "grammar ", "my ", "use ", "unit ", "sub ", "multi ", "enum ", "subset ",
        ]);
        (has_raku_start || starts(&["say "]) && !source.contains(".end")).then_some(Model::Raku)
    }
}
