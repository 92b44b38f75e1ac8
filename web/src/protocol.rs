//! The messages between the page and its worker.

use crate::document::Program;
use quadrinity_core::{Diagnostic, Question, Status};
use quadrinity_diagram::Options;
use quadrinity_diagram::internal::Drawing;
use quadrinity_diagram::internal::compare::Comparison;
use serde::{Deserialize, Serialize};

pub const TIME_LIMIT_MILLISECONDS: u32 = 10_000;

/// Asks for one view of one program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub program: Program,
    pub question: Option<Question>,
    pub options: Options,
    /// Whether to send the trace too.
    pub trace: bool,
}

impl Request {
    pub fn new(program: Program, options: Options) -> Self {
        Self { program, question: None, options, trace: false }
    }
}

/// What a program did. A request gets one finished report, after an unfinished one if it is slow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// The spans refer to its text.
    pub program: Program,
    pub question: Option<Question>,
    pub options: Options,
    /// Absent while the run is unfinished.
    pub status: Option<Status>,
    pub output: String,
    pub error_output: String,
    pub diagnostics: Vec<Diagnostic>,
    /// What went wrong in the question's expression, as opposed to the program.
    pub question_problems: Vec<Diagnostic>,
    /// The value of the question's expression.
    pub answer: Option<String>,
    pub diagram: Drawing,
    /// Present if that view was asked for and the run has finished.
    pub comparison: Option<Comparison>,
    /// As `quadrinity trace` prints it, if it was asked for and the run has finished.
    pub trace: Option<String>,
}

/// Components compare their properties at every render, and a report can be megabytes.
impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
