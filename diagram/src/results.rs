//! What the JavaScript API's functions return. `./dev types` makes TypeScript of these, comments included.

use crate::Explanation;
use quadrinity_core::{Diagnostic, Outcome, Status};
use serde::Serialize;

/// How a run ended, and what it printed until then.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RunResult {
    status: Status,
    /// What the program wrote to standard output.
    output: String,
    /// What the program wrote to standard error.
    error_output: String,
    diagnostics: Vec<Diagnostic>,
}

impl From<Outcome> for RunResult {
    fn from(Outcome { status, output, error_output, diagnostics, .. }: Outcome) -> Self {
        Self { status, output, error_output, diagnostics }
    }
}

/// A run, and the answer to a question about it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExplainResult {
    #[serde(flatten)]
    pub run: RunResult,
    /// The most relevant comes first.
    pub explanations: Vec<Explanation>,
    /// The value of the question's expression, as the language shows it.
    pub answer: Option<String>,
    /// What the question's expression printed.
    pub answer_output: String,
    /// Why the question's expression failed, if it did.
    pub answer_diagnostics: Vec<Diagnostic>,
}

/// A run, and a picture of it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GraphResult {
    #[serde(flatten)]
    pub run: RunResult,
    /// In the format that was asked for.
    pub picture: String,
    /// The highest `step` that can be drawn.
    pub last_step: usize,
}
