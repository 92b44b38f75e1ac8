//! The result of a run. Serialized, it is the trace JSON.

use crate::{Diagnostic, Model, Question};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};
use trace::{Decision, Event, TypeInfo};

/// Everything that a run produced, up to its end or its failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
}

impl Outcome {
    pub(crate) const FORMAT: u32 = 1;
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    Success,
    Failed,
    LimitReached,
    NotSupported,
}
