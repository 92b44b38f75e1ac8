//! The messages between the page and its worker.

use quadrinity_core::{Diagnostic, Status};
use quadrinity_diagram::{Diagram, Options};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const TIME_LIMIT_MILLISECONDS: u32 = 10_000;

/// Asks for one view of one program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub source: Rc<str>,
    pub options: Options,
}

/// What a program did. A request gets one finished report, after an unfinished one if it is slow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Report {
    /// The text that the spans refer to.
    pub source: Rc<str>,
    pub options: Options,
    /// Absent while the run is unfinished.
    pub status: Option<Status>,
    pub output: String,
    pub error_output: String,
    pub diagnostics: Vec<Diagnostic>,
    pub diagram: Diagram,
}

/// Components compare their properties at every render, and a report can be megabytes.
impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
