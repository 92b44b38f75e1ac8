//! The result of a run. Serialized, it is the trace JSON.

use crate::{Diagnostic, Model, Question};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};
use trace::Span;
use trace::{Decision, Event, TypeInfo};

/// Everything that a run produced, up to its end or its failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The version of this structure's serialized form.
    pub format: u32,
    pub model: Model,
    pub status: Status,
    /// What the program wrote to standard output.
    pub output: String,
    /// What the program wrote to standard error, with `note`.
    pub error_output: String,
    /// Where each piece of `error_output` came: the bytes of `output` before it, and the offset of its own end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub error_places: Vec<(u32, u32)>,
    pub diagnostics: Vec<Diagnostic>,
    /// What was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,

    /// The value of a [`Question::Expression`](crate::Question), as the language shows it.
    pub answer: Option<String>,
    /// The metamodel's decisions, in order. Empty unless [`Options::trace`](crate::Options) is set.
    pub events: Vec<Event>,
    /// The run-time decisions that the question is about, and the one that made the run fail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Decision>,
    /// Every type that an event or another entry here mentions, in order of id.
    pub types: Vec<TypeInfo>,
    /// The modules that were read, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<SourceFile>,
}

/// A module's file. A span from `start` on is in its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SourceFile {
    pub name: String,
    pub start: u32,
    pub text: String,
    /// It is not under the first folder that was searched, and so not the project's own.
    pub dependency: bool,
}

impl Outcome {
    pub(crate) const FORMAT: u32 = 1;

    /// The module that a place is in. Nothing, for the program and the question.
    pub fn file_at(&self, span: Span) -> Option<&SourceFile> {
        self.files.iter().rfind(|file| file.start <= span.start)
    }

    /// The program, the question's expression and the modules as one text, of which each span is a range.
    pub fn all_text(&self, source: &str) -> String {
        let question = if let Some(Question::Expression(text)) = &self.question { Some(text) } else { None };
        question
            .into_iter()
            .chain(self.files.iter().map(|file| &file.text))
            .fold(source.into(), |all, text| all + "\n" + text)
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    Success,
    Failed,
    LimitReached,
    NotSupported,
}
