//! Collects events during a run.

use crate::collections::IndexSet;
use crate::{Question, Span};
use alloc::vec::Vec;
use trace::{Decision, DecisionKind, Event, EventKind};

pub struct Recorder {
    /// Off while tracing is not wanted, while built-in types are loading, and once the trace is full.
    /// SMOP keeps it off throughout, so that Raku's metamodel records nothing beside its own events.
    pub recording: bool,
    /// The event that encloses whatever is recorded next.
    pub within: Option<u32>,
    pub events: Vec<Event>,
    pub decisions: Vec<Decision>,
    /// Set while the question's expression is being evaluated.
    pub answering: bool,
    pub question: Option<Question>,
    /// The run-time decisions recorded so far, by place and subject.
    decided: IndexSet<(Option<Span>, u64)>,
    printed_bytes: u32,
    printed_lines: u32,
    limit: usize,
}

impl Recorder {
    pub fn new(recording: bool, limit: usize, question: Option<Question>) -> Self {
        Self {
            recording,
            within: None,
            events: Vec::new(),
            decisions: Vec::new(),
            answering: false,
            question,
            decided: IndexSet::default(),
            printed_bytes: 0,
            printed_lines: 0,
            limit,
        }
    }

    pub fn is_full(&self) -> bool {
        self.events.len() > self.limit
    }

    pub fn note_output(&mut self, text: &str) {
        self.printed_bytes += text.len() as u32;
        self.printed_lines += text.bytes().filter(|&byte| byte == b'\n').count() as u32;
    }

    /// Whether the question is about a decision made now, at `span`.
    pub fn is_asked(&self, span: Option<Span>) -> bool {
        match self.question {
            None => false,
            Some(Question::Expression(_)) => self.answering,
            Some(Question::Place(place)) => {
                span.is_some_and(|span| span.start <= place.end && place.start <= span.end)
            }
            Some(Question::OutputLine(line)) => self.printed_lines + 1 == line,
        }
    }

    /// Whether to record a decision that a loop may repeat, such as a dispatch. It is wanted once for
    /// each place and `subject`, and once more if the question is about it.
    pub fn wants(&mut self, span: Option<Span>, subject: u64) -> bool {
        self.decided.insert((span, subject << 1 | u64::from(self.is_asked(span))))
    }

    pub fn record(&mut self, kind: EventKind, span: Option<Span>) {
        let kind = if self.events.len() < self.limit { kind } else { EventKind::TraceFull };
        self.record_past_limit(kind, span);
        self.recording &= !self.is_full();
    }

    /// A decision that is made now.
    pub fn decision(&self, kind: DecisionKind, span: Option<Span>, distance: Option<u32>) -> Decision {
        Decision { kind, span, step: self.events.len() as u32, within: self.within, distance, fatal: false }
    }

    /// Records one, and gives its index.
    pub fn decide(&mut self, kind: DecisionKind, span: Option<Span>, distance: Option<u32>) -> usize {
        self.decisions.push(self.decision(kind, span, distance));
        self.decisions.len() - 1
    }

    pub fn record_past_limit(&mut self, kind: EventKind, span: Option<Span>) {
        let asked = self.is_asked(span);
        self.events.push(Event { kind, span, within: self.within, printed: self.printed_bytes, asked });
    }
}
