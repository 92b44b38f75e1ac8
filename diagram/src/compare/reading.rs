//! Runs the source for its declarations, and gets past each class that Raku refuses.

use super::Runner;
use super::declarations::{self, Declaration};
use quadrinity_core::trace::EventKind;
use quadrinity_core::{Diagnostic, DiagnosticKind, Model, Outcome, Span, Status};

/// Declarations take effect while compiling, so this ends the run after the last and before any statement.
const ENDING: &str = "\n;BEGIN die 'every declaration has been read'";

/// Each refusal costs a run or more.
const MOST_RUNS: usize = 60;

pub struct Reading {
    pub declarations: Vec<Declaration>,
    pub status: Status,
    pub diagnostics: Vec<Diagnostic>,
    /// Says that declarations may be missing.
    pub note: Option<String>,
}

/// Raku stops at the first class that it cannot compose. So that class is kept as it was read, its last
/// `is` or `does` is blanked out, and the source runs again. Blanks keep every span where it was.
pub fn read(source: &str, runner: &mut Runner) -> Reading {
    let mut text = format!("{source}{ENDING}");
    let mut refused: Vec<Declaration> = Vec::new();
    let mut runs = 0;
    loop {
        runs += 1;
        let mut outcome = runner.run(Model::Raku, &text);
        if outcome.diagnostics.iter().any(|it| it.kind == DiagnosticKind::Syntax) && runs == 1 {
            // An unclosed bracket or quote would be reported in the added line.
            outcome = runner.run(Model::Raku, source);
        }
        let is_whole = reached_end(&outcome);
        let mut found = declarations::collect(&outcome, source, is_whole);
        let culprit = found.iter().find(|it| it.refusal.is_some());
        let last_link = culprit.and_then(|it| it.link_spans.last().copied());
        refused.extend(culprit.filter(|new| refused.iter().all(|old| old.key != new.key)).cloned());
        let is_repaired = match last_link {
            Some(span) => blank(&mut text, span),
            None => outcome.diagnostics.iter().any(|it| excuse_attribute(&mut text, it, &refused)),
        };
        if is_repaired && runs < MOST_RUNS {
            continue;
        }

        found.retain(|it| refused.iter().all(|kept| kept.key != it.key));
        found.extend(refused);
        found.sort_by_key(|it| it.key.offset);
        return finish(found, outcome, is_whole, source);
    }
}

/// A program may also end by itself, as one with `=finish` does.
fn reached_end(outcome: &Outcome) -> bool {
    let is_ending = |it: &Diagnostic| ENDING.ends_with(&format!("'{}'", it.message));
    outcome.status == Status::Success || outcome.diagnostics.iter().any(is_ending)
}

fn blank(text: &mut String, span: Span) -> bool {
    let is_link = |text: &str| ["is", "does", "hides"].iter().any(|word| text.trim_start().starts_with(word));
    let (mut start, end) = (span.start as usize, span.end as usize);
    if !text.get(start..end).is_some_and(is_link) {
        return false;
    }
    if let Some(before) = text[..start].trim_end().strip_suffix("also")
        && before.ends_with(|last: char| last.is_whitespace() || matches!(last, ';' | '{' | '}'))
    {
        start = before.len();
    }
    text.replace_range(start..end, &" ".repeat(end - start));
    true
}

/// A refused class may use an attribute of the role that was blanked out. A dynamic variable takes its place.
fn excuse_attribute(text: &mut String, problem: &Diagnostic, refused: &[Declaration]) -> bool {
    let is_about =
        |it: &Declaration| problem.message.ends_with(&format!("not declared in class {}", it.key.name));
    let twigil = problem.span.map_or(0, |span| span.start as usize + 1);
    let is_excused = refused.iter().any(is_about) && text.get(twigil..=twigil) == Some("!");
    if is_excused {
        text.replace_range(twigil..=twigil, "*");
    }
    is_excused
}

fn finish(declarations: Vec<Declaration>, outcome: Outcome, is_whole: bool, source: &str) -> Reading {
    if outcome.events.iter().any(|event| event.kind == EventKind::TraceFull) {
        let note = "The trace reached its limit, so later declarations are missing.".to_owned();
        return Reading { declarations, status: Status::LimitReached, diagnostics: vec![], note: Some(note) };
    }
    if is_whole {
        return Reading { declarations, status: Status::Success, diagnostics: vec![], note: None };
    }
    let mut diagnostics = outcome.diagnostics;
    diagnostics.retain(|it| it.kind != DiagnosticKind::Warning);
    for diagnostic in &mut diagnostics {
        diagnostic.span = diagnostic.span.filter(|span| span.end as usize <= source.len());
    }
    let note = diagnostics.first().map(|first| {
        let before = first.span.and_then(|span| source.get(..span.start as usize));
        let place = before.map_or_else(String::new, |it| format!(" at line {}", it.split('\n').count()));
        let missing = if declarations.is_empty() { "nothing was read" } else { "what follows is missing" };
        format!("Raku stopped{place}, so {missing}: {}", first.message)
    });
    Reading { declarations, status: outcome.status, diagnostics, note }
}
