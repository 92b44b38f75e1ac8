//! Edits that make a program's error go away. Each is only a guess until the edited program has been run.

use crate::history::History;
use quadrinity_core::trace::{DecisionKind, EventKind, Member, MemberKind, MigrationResult, TypeId};
use quadrinity_core::{Diagnostic, DiagnosticKind, Options, Outcome, Span, Status};
use serde::{Deserialize, Serialize};

const MOST_FIXES: usize = 3;
const MOST_RUNS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// What it does, as a command: "Write 'speak'".
    pub title: String,
    /// The text that goes, which may be none.
    pub span: Span,
    pub replacement: String,
}

impl Fix {
    /// The edited text of the file that starts at `start`.
    pub fn applied(&self, text: &str, start: u32) -> String {
        let mut edited = text.to_owned();
        edited.replace_range(
            (self.span.start - start) as usize..(self.span.end - start) as usize,
            &self.replacement,
        );
        edited
    }
}

/// Whether [`fixes`] has anything to try. This links none of it.
pub fn may_be_fixed(outcome: &Outcome) -> bool {
    let was_composing =
        outcome.events.iter().any(|event| matches!(event.kind, EventKind::Failed { target: Some(_), .. }));
    failure(outcome).is_some_and(|failure| was_composing || suggestion(failure).is_some())
}

/// `run` runs a program as the one that gave `outcome` was run, with these options.
pub fn fixes(
    outcome: &Outcome,
    source: &str,
    options: &Options,
    run: &mut dyn FnMut(&str, &Options) -> Outcome,
) -> Vec<Fix> {
    let Some(failure) = failure(outcome).filter(|_| may_be_fixed(outcome)) else { return Vec::new() };
    let history = History::replay(outcome, source);
    let mut guesses = Vec::from_iter(respelling(failure, &history.source));
    if let Some(class) = history.failed.map(|failed| history[failed].info.id) {
        guesses.extend(compositions(&history, class, failure));
        guesses.extend(parent_orders(&history, class));
    }
    let mut works = |fix: &Fix| {
        let (mut options, mut source) = (options.clone(), source.to_owned());
        (options.question, options.trace) = (None, true);
        match outcome.file_at(fix.span) {
            Some(file) => drop(options.files.insert(file.name.clone(), fix.applied(&file.text, file.start))),
            None if fix.span.end as usize <= source.len() => source = fix.applied(&source, 0),
            None => return false,
        }
        has_gone(failure, outcome, &run(&source, &options))
    };
    guesses.into_iter().take(MOST_RUNS).filter(|fix| works(fix)).take(MOST_FIXES).collect()
}

fn failure(outcome: &Outcome) -> Option<&Diagnostic> {
    outcome
        .diagnostics
        .iter()
        .find(|it| it.kind != DiagnosticKind::Warning)
        .filter(|_| outcome.status == Status::Failed)
}

/// The edited program may fail for another reason, but only after it has got further.
fn has_gone(error: &Diagnostic, before: &Outcome, after: &Outcome) -> bool {
    let progress = |run: &Outcome| {
        (
            run.output.len(),
            run.events.iter().filter(|it| matches!(it.kind, EventKind::Composed { .. })).count(),
        )
    };
    let line = |it: &Diagnostic| it.span.map(|span| span.start);
    let mut others = after.diagnostics.iter().filter(|it| it.kind != DiagnosticKind::Warning);
    others.all(|other| {
        let is_further = progress(after) > progress(before)
            || (other.kind == DiagnosticKind::Error && line(other) > error.span.map(|span| span.end + 40));
        other.message != error.message && other.kind != DiagnosticKind::Syntax && is_further
    })
}

fn suggestion(failure: &Diagnostic) -> Option<&str> {
    let texts = failure.hint.iter().chain([&failure.message]);
    let rest = texts
        .filter_map(|text| text.split_once("id you mean "))
        .map(|(_, rest)| rest.trim_start_matches("any of these: "))
        .next()?;
    rest.split([' ', ','])
        .next()
        .map(|word| word.strip_suffix('?').unwrap_or(word).trim_matches('\''))
        .filter(|word| *word != "to")
}

/// Replaces the word at the error's place that the message names.
fn respelling(failure: &Diagnostic, text: &str) -> Option<Fix> {
    let (meant, span) = (suggestion(failure)?.trim_start_matches(['$', '@', '%', '&', '!']), failure.span?);
    let is_part = |it: char| it.is_alphanumeric() || "_-:<>?*/".contains(it);
    let (place, mut offset) = (text.get(span.start as usize..span.end as usize)?, span.start);
    let words = place.split_inclusive(|it| !is_part(it)).map(|piece| {
        offset += piece.len() as u32;
        (offset - piece.len() as u32, piece.trim_end_matches(|it| !is_part(it)))
    });
    let slips =
        words.filter(|(_, word)| !word.is_empty() && *word != meant && failure.message.contains(word));
    let (start, word) =
        slips.min_by_key(|(_, word)| quadrinity_core::spelling::edit_distance(word, meant))?;
    Some(Fix {
        title: format!("Change '{word}' to '{meant}'"),
        span: Span { start, end: start + word.len() as u32 },
        replacement: meant.into(),
    })
}

/// For required methods and conflicts: methods for the class, and then doing without a role.
fn compositions(history: &History, class: TypeId, failure: &Diagnostic) -> Vec<Fix> {
    let transfers = history.records.iter().flat_map(|record| &record.incoming);
    let is_blamed = |member: &Member| {
        history
            .outcome
            .diagnostics
            .iter()
            .flat_map(|it| &it.related)
            .any(|label| Some(label.span) == member.span)
    };
    let with_result = |result| {
        let members = transfers
            .clone()
            .filter(|it| it.migration.result == result)
            .flat_map(|it| it.migration.other.iter().chain([&it.migration.member]));
        let mut members: Vec<&Member> = members.filter(|member| is_blamed(member)).collect();
        members.sort_by_key(|member| member.span.map(|span| span.start));
        members.dedup();
        members
    };
    let (mut missing, clashing) =
        (with_result(MigrationResult::Missing), with_result(MigrationResult::Clashed));
    let (name, mut fixes) = (history.name_of(class), Vec::new());
    let mut seen = std::collections::BTreeSet::new();
    missing.retain(|it| seen.insert((&it.name, (it.kind == MemberKind::MultiMethod).then_some(&it.detail))));
    if !missing.is_empty() {
        let names = crate::text::listed(missing.iter().map(|it| format!("'{}'", it.name)));
        let methods = missing.iter().map(|it| format!("{} {{ }}", heading(it, &it.detail)));
        fixes.extend(insertion(
            history,
            class,
            format!("Give {name} an empty {names} to fill in"),
            &Vec::from_iter(methods),
        ));
    }
    let mut roles =
        Vec::from_iter(clashing.iter().filter(|it| it.kind != MemberKind::Attribute).map(|it| it.origin));
    roles.dedup();
    for role in roles.into_iter().take(2) {
        let (owner, own) =
            (history.name_of(role), Vec::from_iter(clashing.iter().filter(|it| it.origin == role)));
        let methods = own.iter().map(|it| {
            let variables = it
                .detail
                .split(',')
                .filter_map(|part| part.split_whitespace().find(|word| word.contains(['$', '@', '%', '&'])));
            let arguments =
                Vec::from_iter(variables.map(|it| it.trim_end_matches(['?', '!']).replacen('*', "|", 1)))
                    .join(", ");
            let call = if arguments.is_empty() { String::new() } else { format!("({arguments})") };
            format!("{} {{ self.{owner}::{}{call} }}", heading(it, &it.detail), it.name)
        });
        let names = crate::text::listed(own.iter().map(|it| format!("'{}'", it.name)));
        fixes.extend(insertion(
            history,
            class,
            format!("Let {name} use the {names} of {owner}"),
            &Vec::from_iter(methods),
        ));
    }
    let is_conflict = !clashing.is_empty() || failure.message.contains("conflict");
    fixes.extend(
        links(history, class, "does")
            .into_iter()
            .rev()
            .filter(|_| is_conflict)
            .map(|span| removal(history, span)),
    );
    fixes
}

fn heading(member: &Member, parameters: &str) -> String {
    let keyword = match member.kind {
        MemberKind::MultiMethod => "multi method ",
        MemberKind::PrivateMethod => "method !",
        MemberKind::Submethod => "submethod ",
        _ => "method ",
    };
    format!(
        "{keyword}{}{}",
        member.name,
        if parameters.is_empty() { String::new() } else { format!("({parameters})") }
    )
}

/// Puts declarations at the start of a class's body.
fn insertion(history: &History, class: TypeId, title: String, declarations: &[String]) -> Option<Fix> {
    let (text, start) = (&history.source, history[history.find(class)?].info.span?.start as usize);
    let mut depth = 0;
    let opening = start
        + text.get(start..)?.find(|it| {
            depth += i32::from("([".contains(it)) - i32::from(")]".contains(it));
            depth == 0 && matches!(it, '{' | ';')
        })?;
    let (line, after) = text[opening + 1..].split_once('\n').unwrap_or((&text[opening + 1..], ""));
    let replacement = match line.trim().is_empty() {
        true => {
            let (ending, next) =
                (if line.ends_with('\r') { "\r\n" } else { "\n" }, after.lines().next().unwrap_or_default());
            let indent = next[..next.len() - next.trim_start().len()].to_owned()
                + if next.trim_start().starts_with('}') { "    " } else { "" };
            declarations.iter().map(|it| format!("{ending}{indent}{it}")).collect()
        }
        false => format!(
            " {}{}",
            declarations.join("; "),
            if line.trim_start().starts_with('}') { "" } else { ";" }
        ),
    };
    Some(Fix { title, span: Span { start: opening as u32 + 1, end: opening as u32 + 1 }, replacement })
}

/// Where the class's declaration says `is X`, or else `does X`.
fn links(history: &History, class: TypeId, word: &str) -> Vec<Span> {
    let is_link = |kind: &EventKind| matches!(*kind, EventKind::RoleAdded { target, .. } | EventKind::ParentAdded { target, .. } if target == class);
    let spans =
        history.outcome.events.iter().filter(|event| is_link(&event.kind)).filter_map(|event| event.span);
    spans.filter(|&span| text_at(history, span).split_whitespace().next() == Some(word)).collect()
}

fn text_at<'a>(history: &'a History, span: Span) -> &'a str {
    history.source.get(span.start as usize..span.end as usize).unwrap_or_default()
}

fn removal(history: &History, span: Span) -> Fix {
    let start = history.source[..span.start as usize].trim_end_matches(' ').len() as u32;
    Fix {
        title: format!("Leave out '{}'", text_at(history, span)),
        span: Span { start, ..span },
        replacement: String::new(),
    }
}

/// For a C3 merge that is stuck: each parent moved before an earlier one, and then each left out.
fn parent_orders(history: &History, class: TypeId) -> Vec<Fix> {
    let is_stuck =
        history.outcome.decisions.iter().any(|it| it.fatal && matches!(it.kind, DecisionKind::Merged { .. }));
    let parents = if is_stuck { links(history, class, "is") } else { Vec::new() };
    let pairs = parents
        .iter()
        .enumerate()
        .flat_map(|(index, &first)| parents[index + 1..].iter().map(move |&second| (first, second)));
    let swaps = pairs.filter(|(first, second)| first.end <= second.start).map(|(first, second)| {
        let [early, between, late] =
            [first, Span { start: first.end, end: second.start }, second].map(|span| text_at(history, span));
        Fix {
            title: format!("Put '{late}' before '{early}'"),
            span: Span { start: first.start, end: second.end },
            replacement: format!("{late}{between}{early}"),
        }
    });
    swaps.take(MOST_RUNS / 2).chain(parents.iter().map(|&span| removal(history, span))).collect()
}
