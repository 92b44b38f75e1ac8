//! Collects events during a run.

use super::{Event, EventKind};
use crate::Span;
use alloc::vec::Vec;

#[derive(Default)]
pub(crate) struct Recorder {
    /// Off while tracing is not wanted, while built-in types are loading, and once the trace is full.
    pub recording: bool,
    /// The event that encloses whatever is recorded next.
    pub within: Option<u32>,
    pub events: Vec<Event>,
    limit: usize,
}

impl Recorder {
    pub fn new(recording: bool, limit: usize) -> Self {
        Self { recording, limit, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.events.len() > self.limit
    }

    pub fn record(&mut self, kind: EventKind, span: Option<Span>, printed: usize) {
        let kind = if self.events.len() < self.limit { kind } else { EventKind::TraceFull };
        self.record_past_limit(kind, span, printed);
        self.recording = !self.is_full();
    }

    pub fn record_past_limit(&mut self, kind: EventKind, span: Option<Span>, printed: usize) {
        self.events.push(Event { kind, span, within: self.within, printed: printed as u32 });
    }
}
