//! The texts of a run, and the places in them.
//!
//! Each text that a reader can open has a range of offsets to itself, so a [`Span`] names its file without a
//! further field. The program's range starts at zero, the question's comes next, and then each module's.

use crate::Span;
use alloc::{rc::Rc, vec::Vec};

/// A text that is compiled. A parser counts from its start, and this says what that means in the run.
#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Program,
    Question {
        start: u32,
    },
    Module {
        start: u32,
    },
    /// It exists only while the program runs, so all of it is shown at the call.
    Eval {
        call: Option<Span>,
    },
    /// The built-in library. What it does is shown at the place in the program that led to it.
    Library,
}

impl File {
    /// A span of this file's own text, as a place in the run.
    pub fn place(self, span: Span) -> Option<Span> {
        match self {
            Self::Program => Some(span),
            Self::Question { start } | Self::Module { start } => {
                Some(Span { start: start + span.start, end: start + span.end })
            }
            Self::Eval { call } => call,
            Self::Library => None,
        }
    }
}

/// The texts that have a range, in order.
#[derive(Default)]
pub struct Files {
    texts: Vec<Text>,
    next_start: u32,
}

struct Text {
    name: Rc<str>,
    start: u32,
    line_starts: Vec<u32>,
}

impl Files {
    /// Gives the start of its range.
    pub(crate) fn add(&mut self, name: &str, text: &str) -> u32 {
        let start = self.next_start;
        let line_starts = text.match_indices('\n').map(|(end, _)| start + end as u32 + 1).collect();
        self.texts.push(Text { name: name.into(), start, line_starts });
        // The end of a text is a place too.
        self.next_start = start.saturating_add(text.len() as u32).saturating_add(1);
        start
    }

    /// The name of the file that a place is in, and its line there, counted from 1.
    pub fn locate(&self, span: Span) -> (&Rc<str>, usize) {
        let text = &self.texts[self.texts.partition_point(|text| text.start <= span.start) - 1];
        (&text.name, 1 + text.line_starts.partition_point(|&start| start <= span.start))
    }
}
