//! Every bound on a run. Programs cannot catch reaching one.

use crate::{Diagnostic, DiagnosticKind};
use alloc::format;

/// The bounds on one run. Time is the host's to bound: see [`run`](crate::run).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Length of the source text, in bytes.
    pub source_bytes: usize,
    /// How deeply brackets, blocks and operators may nest in the source.
    pub nesting: usize,
    /// Calls in progress at once.
    pub call_depth: usize,
    /// How deeply the engine's own operations may nest, as when composing a class runs a role body
    /// that composes a class. These use the machine's stack, which is small in a browser.
    pub engine_depth: usize,
    /// Memory held by the program's values and types, in bytes.
    pub heap_bytes: usize,
    /// Size of one integer, in bits.
    pub number_bits: u64,
    /// Text printed, in bytes.
    pub output_bytes: usize,
    /// Events recorded. A full trace stops the recording, not the program.
    pub trace_events: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            source_bytes: 1 << 20,
            nesting: 100,
            call_depth: 100_000,
            engine_depth: 250,
            heap_bytes: 256 << 20,
            number_bits: 1 << 20,
            output_bytes: 4 << 20,
            trace_events: 100_000,
        }
    }
}

/// Which bound a run has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Source,
    CallDepth,
    EngineDepth,
    Heap,
    Output,
    Time,
}

impl Limits {
    /// The diagnostic that ends such a run. The caller adds the place.
    #[cold]
    pub(crate) fn reached(&self, limit: Limit) -> Diagnostic {
        let (message, hint) = match limit {
            Limit::Source => (
                format!("source limit reached: the program is longer than {} bytes", self.source_bytes),
                "try a smaller part of it",
            ),
            Limit::CallDepth => (
                format!("call depth limit reached: {} calls were in progress", self.call_depth),
                "look for a recursion that never ends",
            ),
            Limit::EngineDepth => (
                format!(
                    "engine depth limit reached: built-in operations were nested {} deep",
                    self.engine_depth
                ),
                "look for a role, a type check or a data structure that leads back to itself",
            ),
            Limit::Heap => (
                format!("heap limit reached: the program needs more than {} bytes", self.heap_bytes),
                "look for a list or a string that grows without end",
            ),
            Limit::Output => (
                format!("output limit reached: the program printed more than {} bytes", self.output_bytes),
                "look for a loop that never ends",
            ),
            Limit::Time => (
                "time limit reached: the program was still running".into(),
                "look for a loop or a recursion that never ends",
            ),
        };
        Diagnostic::new(DiagnosticKind::Limit, message).with_hint(hint)
    }
}
