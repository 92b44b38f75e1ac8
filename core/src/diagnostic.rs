//! What went wrong, where, and what to try.

use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// A range of the source text as it was given, in UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A problem with a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub message: String,
    pub span: Option<Span>,
    pub hint: Option<String>,
    /// Other places involved, such as both sides of a conflict.
    pub related: Vec<Label>,
}

/// Which sort of problem a [`Diagnostic`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text is not a program.
    Syntax,
    /// A declaration or a statement failed.
    Error,
    /// The run reached one of its [`Limits`](crate::Limits), or its time ran out.
    Limit,
    /// The program may be valid, but uses something that is not implemented.
    NotSupported,
    /// The run went on.
    Warning,
}

/// A place in the source, and why it matters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(kind: DiagnosticKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, hint: None, related: Vec::new() }
    }

    /// `what` is a noun phrase, such as "grammars".
    pub(crate) fn not_supported(what: &str) -> Self {
        Self::new(DiagnosticKind::NotSupported, alloc::format!("not supported: {what}"))
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Label { span, message: message.into() });
        self
    }
}

/// The name among `known` that `name` is most likely a slip for, if any is near enough.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = (name.chars().count() / 3).min(3);
    let near =
        known.filter(|other| *other != name && other.len().abs_diff(name.len()) <= 3 && other.len() < 64);
    let scored = near.map(|other| (edit_distance(name, other), other));
    scored.filter(|&(distance, _)| distance <= allowed).min().map(|(_, other)| other)
}

/// Letters that differ only in case count as the same.
pub(crate) fn edit_distance(first: &str, second: &str) -> usize {
    let mut row: Vec<usize> = (0..=second.chars().count()).collect();
    for (line, ours) in first.chars().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], line + 1);
        for (column, theirs) in second.chars().enumerate() {
            let replaced = diagonal + usize::from(!ours.eq_ignore_ascii_case(&theirs));
            diagonal = row[column + 1];
            row[column + 1] = replaced.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[row.len() - 1]
}
