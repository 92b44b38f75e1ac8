//! Writes diagnostics to standard error, with their source lines.

use crate::source::Source;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use quadrinity_core::{Diagnostic, DiagnosticKind, Span};
use std::io::{self, IsTerminal, Write};

pub fn diagnostic(diagnostic: &Diagnostic, source: &Source) {
    // Editors do not count a byte order mark as a column.
    let text = source.text.strip_prefix('\u{feff}').unwrap_or(&source.text);
    let skipped = source.text.len() - text.len();
    let annotate = |kind: AnnotationKind, span: Span| {
        let [start, end] = [span.start, span.end].map(|offset| (offset as usize).saturating_sub(skipped));
        text.get(start..end).map(|_| kind.span(start..end))
    };

    let primary = diagnostic.span.and_then(|span| annotate(AnnotationKind::Primary, span));
    let related = diagnostic.related.iter().filter_map(|label| {
        annotate(AnnotationKind::Context, label.span).map(|annotation| annotation.label(&label.message))
    });
    let annotations: Vec<_> = primary.into_iter().chain(related).collect();

    let level = if diagnostic.kind == DiagnosticKind::Warning { Level::WARNING } else { Level::ERROR };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    if !annotations.is_empty() {
        group = group.element(Snippet::source(text).path(&source.name).annotations(annotations));
    }
    if let Some(hint) = &diagnostic.hint {
        group = group.element(Level::HELP.with_name("hint").message(hint));
    }
    write(group);
}

/// Reports a problem that has no place in the program.
pub fn error(message: &str) {
    write(Group::with_title(Level::ERROR.primary_title(message)));
}

pub fn warning(message: &str) {
    write(Group::with_title(Level::WARNING.primary_title(message)));
}

/// Passes on what the program itself wrote to standard error.
pub fn verbatim(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}

fn write(group: Group<'_>) {
    let wants_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if wants_colour { Renderer::styled() } else { Renderer::plain() };
    verbatim(&(renderer.render(&[group]) + "\n"));
}
