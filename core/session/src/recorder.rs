//! Collects events during a run.

use crate::Limits;
use crate::collections::IndexSet;
use crate::{Question, Span};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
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
    /// Set while an instruction runs that the question's line of output is owed to.
    pub is_feeding_line: bool,
    printed_bytes: u32,
    limit: usize,
    is_full: bool,
    /// The bytes that more events may take, and more decisions.
    room: [usize; 2],
}

impl Recorder {
    pub fn new(recording: bool, limits: &Limits, question: Option<Question>) -> Self {
        Self {
            recording,
            within: None,
            events: Vec::new(),
            decisions: Vec::new(),
            answering: false,
            question,
            decided: IndexSet::default(),
            printed_bytes: 0,
            is_feeding_line: false,
            limit: limits.trace_events,
            is_full: false,
            room: [limits.trace_bytes(), limits.trace_bytes() / 4],
        }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn note_output(&mut self, text: &str) {
        self.printed_bytes += text.len() as u32;
    }

    /// Whether the question is about a decision made now, at `span`.
    pub fn is_asked(&self, span: Option<Span>) -> bool {
        match self.question {
            _ if !self.has_room_to_decide() => false,
            None => false,
            Some(Question::Expression(_)) => self.answering,
            Some(Question::Place(place)) => {
                span.is_some_and(|span| span.start <= place.end && place.start <= span.end)
            }
            Some(Question::OutputLine(_)) => self.is_feeding_line,
            Some(Question::Type(_)) => false,
        }
    }

    /// Whether to record a decision that a loop may repeat, such as a dispatch. It is wanted once for
    /// each place and `subject`, and once more if the question is about it.
    pub fn wants(&mut self, span: Option<Span>, subject: u64) -> bool {
        self.decided.insert((span, subject << 1 | u64::from(self.is_asked(span))))
    }

    pub fn record(&mut self, kind: EventKind, span: Option<Span>) {
        self.room[0] = self.room[0].saturating_sub(weight(&kind));
        self.is_full |=
            self.events.len() >= self.limit || self.room[0] == 0 || matches!(kind, EventKind::TraceFull);
        self.record_past_limit(if self.is_full { EventKind::TraceFull } else { kind }, span);
        self.recording &= !self.is_full;
    }

    fn has_room_to_decide(&self) -> bool {
        self.room[1] > 0
    }

    /// A decision that is made now.
    pub fn decision(&self, kind: DecisionKind, span: Option<Span>, distance: Option<u32>) -> Decision {
        Decision { kind, span, step: self.events.len() as u32, within: self.within, distance, fatal: false }
    }

    /// Records one, and gives its index.
    pub fn decide(&mut self, kind: DecisionKind, span: Option<Span>, distance: Option<u32>) -> usize {
        self.room[1] = self.room[1].saturating_sub(weight(&kind));
        self.decisions.push(self.decision(kind, span, distance));
        self.decisions.len() - 1
    }

    pub fn record_past_limit(&mut self, kind: EventKind, span: Option<Span>) {
        let asked = self.is_asked(span);
        self.events.push(Event { kind, span, within: self.within, printed: self.printed_bytes, asked });
    }
}

/// About how many bytes a record takes. Hashing visits each of its fields, and nothing has to be listed here.
fn weight(record: &impl Hash) -> usize {
    const BYTES_PER_FIELD: usize = 16;
    struct Scales(usize);
    impl Hasher for Scales {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += BYTES_PER_FIELD + bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }
    let mut scales = Scales(0);
    record.hash(&mut scales);
    scales.0
}
