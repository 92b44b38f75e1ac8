//! What went wrong, where, and what to try.

use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// A range of the source text as it was given, in UTF-8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// A problem with a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text is not a program.
    Syntax,
    /// A declaration or a statement failed.
    Error,
    /// The run reached one of its `Limits`, or its time ran out.
    Limit,
    /// The program may be valid, but uses something that is not implemented.
    NotSupported,
    /// The run went on.
    Warning,
}

/// A place in the source, and why it matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Label {
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn new(kind: DiagnosticKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, hint: None, related: Vec::new() }
    }

    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(DiagnosticKind::Error, message)
    }

    /// `what` is a noun phrase, such as "grammars".
    #[doc(hidden)]
    pub fn not_supported(what: &str) -> Self {
        Self::new(DiagnosticKind::NotSupported, alloc::format!("not supported: {what}"))
    }

    #[doc(hidden)]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    /// Gives it this place, unless it has one.
    #[doc(hidden)]
    pub fn or_at(mut self, span: Option<Span>) -> Self {
        self.span = self.span.or(span);
        self
    }

    #[doc(hidden)]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Without a place, there is nothing to point at.
    #[doc(hidden)]
    pub fn with_related(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        self.related.extend(span.into().map(|span| Label { span, message: message.into() }));
        self
    }

    /// The same problem at another place, without the places that were related to the old one.
    #[doc(hidden)]
    pub fn moved_to(self, span: Option<Span>) -> Self {
        Self { span, related: Vec::new(), ..self }
    }
}
