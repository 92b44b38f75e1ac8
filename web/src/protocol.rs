//! The messages between the page and its worker.
//!
//! They cross as bytes, since making a JavaScript object for each of a large program's steps takes longer
//! than its layout. The bytes hold no field names, so no type in here may flatten a field or skip one at times.

use crate::document::Program;
use js_sys::Uint8Array;
use quadrinity_core::Span;
use quadrinity_core::{Diagnostic, Model, Question, Status};
use quadrinity_diagram::internal::Fix;
use quadrinity_diagram::internal::ModuleFile;
use quadrinity_diagram::internal::Sketch;
use quadrinity_diagram::internal::compare::Comparison;
use quadrinity_diagram::{Options, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};

pub const TIME_LIMIT_MILLISECONDS: u32 = 10_000;

/// Asks for one view of one program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub program: Program,
    pub question: Option<Question>,
    pub options: Options,
    /// Whether the reader is waiting for explanations.
    pub explain: bool,
    /// The small engine has refused this program.
    pub needs_whole: bool,
}

impl Request {
    pub fn new(program: Program, options: Options) -> Self {
        Self { program, question: None, options, explain: false, needs_whole: false }
    }

    /// The smallest engine that can answer it.
    pub fn engine(&self) -> EngineName {
        let is_plain = self.program.model == Model::Raku
            && self.options.view != View::Compare
            && !self.explain
            && !self.needs_whole
            && self.program.files.is_empty()
            && self.program.study.is_empty()
            && self.question.is_none();
        if is_plain { EngineName::Raku } else { EngineName::Whole }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EngineName {
    Raku,
    Whole,
}

impl EngineName {
    pub fn file_stem(self) -> &'static str {
        match self {
            Self::Raku => "engine-raku",
            Self::Whole => "engine",
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Report(Box<Report>),
    /// All that a slow program has printed so far.
    Printed(Printed),
}

/// Both channels, and how they were mixed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub output: String,
    pub errors: String,
    /// For each piece of `errors`: the bytes of `output` before it, and its own end.
    pub error_places: Vec<(u32, u32)>,
}

impl Printed {
    /// Browsers take seconds to lay out megabytes of text, and a runaway loop prints that much.
    pub const SHOWN_BYTES: usize = 100_000;

    pub fn bytes(&self) -> usize {
        self.output.len() + self.errors.len()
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
    /// The small engine lacks something that the program needs, so this is only as far as that got.
    pub needs_whole_engine: bool,
    pub printed: Printed,
    pub diagnostics: Vec<Diagnostic>,
    /// What went wrong in the question's expression, as opposed to the program.
    pub question_problems: Vec<Diagnostic>,
    /// Edits that make the first error go away.
    pub fixes: Vec<Fix>,
    /// The small engine cannot look for those, and the whole one might find some.
    pub may_be_fixed: bool,
    /// The value of the question's expression.
    pub answer: Option<String>,
    pub sketch: Sketch,
    /// Present if that view was asked for and the run has finished.
    pub comparison: Option<Comparison>,
}

impl Report {
    /// The file that a span is in unless that is the program, its text, and the span there. Nothing, for the question.
    pub fn locate(&self, span: Span) -> Option<(Option<&str>, &Rc<str>, Span)> {
        let Some(file) = ModuleFile::at(&self.sketch.files, span) else {
            return (span.start as usize <= self.program.source.len()).then_some((
                None,
                &self.program.source,
                span,
            ));
        };
        let inside = Span { start: span.start - file.start, end: span.end.saturating_sub(file.start) };
        Some((Some(&file.path), self.program.files.get(&file.path)?, inside))
    }

    /// The span as a place in `file`, if it is in that one.
    pub fn within(&self, file: Option<&str>, span: Span) -> Option<Span> {
        self.locate(span).filter(|(found, ..)| *found == file).map(|(.., inside)| inside)
    }
}

/// Components compare their properties at every render, and a report can be megabytes.
impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub fn pack(message: &impl Serialize) -> JsValue {
    Uint8Array::from(&postcard::to_allocvec(message).unwrap_throw()[..]).into()
}

/// An engine is fetched on demand, so it may be of a later version than the page.
pub fn unpack<T: DeserializeOwned>(bytes: JsValue) -> Result<T, &'static str> {
    let message = postcard::from_bytes(&bytes.unchecked_into::<Uint8Array>().to_vec());
    message.map_err(|_| "the site has changed since this page was opened, so reload the page")
}
