//! Writes diagnostics to standard error, with their source lines.

use crate::source::Source;
use annotate_snippets::Patch;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use quadrinity_core::Outcome;
use quadrinity_core::{Diagnostic, DiagnosticKind, SourceFile};
use quadrinity_diagram::internal::Fix;
use quadrinity_diagram::internal::for_terminal;
use std::io::{self, IsTerminal, Write};

pub fn diagnostic(diagnostic: &Diagnostic, source: &Source, modules: &[SourceFile]) {
    verbatim(&rendered(diagnostic, source, modules));
}

pub fn rendered(diagnostic: &Diagnostic, source: &Source, modules: &[SourceFile]) -> String {
    let primary = diagnostic.span.map(|span| (AnnotationKind::Primary, span, None));
    let related = diagnostic
        .related
        .iter()
        .map(|label| (AnnotationKind::Context, label.span, Some(for_terminal(&label.message))));
    let mut files: Vec<(&str, &str, Vec<_>)> = Vec::new();
    for (kind, span, label) in primary.into_iter().chain(related) {
        let module = modules.iter().rfind(|module| module.start <= span.start);
        let (name, whole, start) =
            module.map_or((&source.name, &source.text, 0), |it| (&it.name, &it.text, it.start));
        // Editors do not count a byte order mark as a column.
        let text = whole.strip_prefix('\u{feff}').unwrap_or(whole);
        let skipped = start as usize + whole.len() - text.len();
        let [start, end] = [span.start, span.end].map(|offset| (offset as usize).saturating_sub(skipped));
        let Some(annotation) = text.get(start..end).map(|_| kind.span(start..end).label(label)) else {
            continue;
        };
        match files.iter_mut().find(|(known, ..)| known == name) {
            Some((.., annotations)) => annotations.push(annotation),
            None => files.push((name, text, vec![annotation])),
        }
    }

    let level = if diagnostic.kind == DiagnosticKind::Warning { Level::WARNING } else { Level::ERROR };
    let snippets = files.into_iter().map(|(name, text, annotations)| {
        Snippet::source(text).path(for_terminal(name)).annotations(annotations)
    });
    let mut group =
        Group::with_title(level.primary_title(for_terminal(&diagnostic.message))).elements(snippets);
    if let Some(hint) = &diagnostic.hint {
        group = group.element(Level::HELP.with_name("hint").message(for_terminal(hint)));
    }
    render(group)
}

pub fn fix(fix: &Fix, source: &Source, outcome: &Outcome) {
    let (name, text, start) = outcome
        .file_at(fix.span)
        .map_or((&source.name, &source.text, 0), |it| (&it.name, &it.text, it.start));
    let range = (fix.span.start - start) as usize..(fix.span.end - start) as usize;
    if text.get(range.clone()).is_some() {
        let edit = Snippet::source(text)
            .path(for_terminal(name))
            .patch(Patch::new(range, for_terminal(&fix.replacement)));
        verbatim(&render(Level::HELP.with_name("fix").primary_title(for_terminal(&fix.title)).element(edit)));
    }
}

/// Reports a problem that has no place in the program.
pub fn error(message: &str) {
    verbatim(&render(Group::with_title(Level::ERROR.primary_title(for_terminal(message)))));
}

pub fn warning(message: &str) {
    verbatim(&render(Group::with_title(Level::WARNING.primary_title(for_terminal(message)))));
}

/// Passes on what the program itself wrote to standard error.
pub fn verbatim(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}

fn render(group: Group<'_>) -> String {
    let wants_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if wants_colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
