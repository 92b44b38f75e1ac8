//! An answer to "why?", as plain data.

use quadrinity_core::Span;
use quadrinity_core::trace::{Decision, TypeId};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Why one decision went as it did. All of its text is plain, to be shown as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// The question, as in "Why is Dog ~~ Pet true?".
    pub title: String,
    /// The answer, in one sentence.
    pub verdict: String,
    /// Where the decision was made. A span past the source's end is in the question's expression.
    pub span: Option<Span>,
    /// The reasons, in order.
    pub sentences: Vec<Sentence>,
    /// The step at which to show the picture. Asking can add steps, so this counts those of the
    /// run that was asked.
    pub step: usize,
    /// The types to light, until there is a picture.
    #[serde(skip)]
    pub(crate) types: Vec<TypeId>,
}

/// One reason.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sentence {
    pub text: String,
    /// The source that it speaks of.
    pub span: Option<Span>,
    /// How far to indent it: it gives a reason for the nearest earlier sentence of less depth.
    pub depth: usize,
    /// If `span` is in a module, its line there: `3 of Shop/Cart.rakumod`.
    #[serde(default)]
    pub module_line: Option<String>,
}

impl Explanation {
    pub(crate) fn new(title: String, verdict: String, span: Option<Span>, step: usize) -> Self {
        Self { title, verdict, span, step, ..Self::default() }
    }

    /// One about a run-time decision.
    pub(super) fn of(decision: &Decision, title: String, verdict: String) -> Self {
        Self::new(title, verdict, decision.span, decision.step as usize)
    }

    /// Whether it would tell a reader nothing new, as when a loop repeats a decision.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.title == other.title && self.verdict == other.verdict
    }

    pub(crate) fn say(&mut self, span: Option<Span>, text: impl Into<String>) {
        self.say_at(0, span, text);
    }

    pub(crate) fn say_at(&mut self, depth: usize, span: Option<Span>, text: impl Into<String>) {
        self.sentences.push(Sentence { text: text.into(), span, depth, module_line: None });
    }

    /// Lights these types, and every edge between two lit types.
    pub(crate) fn light(&mut self, types: impl IntoIterator<Item = TypeId>) {
        self.types.extend(types);
    }

    /// As text for a terminal. A sentence about a place in `source` ends in its line's number.
    pub fn display<'a>(&'a self, source: &'a str) -> impl fmt::Display + 'a {
        fmt::from_fn(move |formatter| {
            writeln!(formatter, "{}\n{}", self.title, self.verdict)?;
            for Sentence { text, span, depth, module_line } in &self.sentences {
                write!(formatter, "{}- {text}", "  ".repeat(depth + 1))?;
                match span.and_then(|span| source.get(..span.start as usize)) {
                    Some(before) => writeln!(formatter, " (line {})", before.split('\n').count())?,
                    None if let Some(line) = module_line => writeln!(formatter, " (line {line})")?,
                    None => writeln!(formatter)?,
                }
            }
            Ok(())
        })
    }
}
