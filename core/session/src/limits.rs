//! Every bound on a run. Programs cannot catch reaching one.

use crate::{Diagnostic, DiagnosticKind};
use alloc::string::ToString;

/// The bounds on one run. Time is the host's to bound: see `run`.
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
            engine_depth: 200,
            heap_bytes: 256 << 20,
            number_bits: 1 << 20,
            output_bytes: 4 << 20,
            trace_events: 100_000,
        }
    }
}

/// Reducing a fraction takes far longer than multiplying, so it may work on only this part of `number_bits`.
pub const FRACTION_SHARE: u64 = 32;

/// The bytes of a name that a program works out. Names are copied into tables, messages and events.
pub const LONGEST_NAME: usize = 1 << 20;

/// Which bound a run has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Source,
    Nesting,
    CallDepth,
    EngineDepth,
    Heap,
    Number,
    Output,
    Time,

    /// Instructions have 16 bits in which to name a variable.
    Variables,
    Name,
}

impl Limits {
    /// The trace's share of memory. Replaying and drawing it take a few times as much.
    pub(crate) fn trace_bytes(&self) -> usize {
        (self.heap_bytes / 4).max(1 << 20)
    }

    /// The diagnostic that ends such a run. The caller adds the place.
    #[cold]
    pub fn reached(&self, limit: Limit) -> Diagnostic {
        // The `#` stands for the number. One template for all keeps the code small.
        let (message, number, hint) = match limit {
            Limit::Source => (
                "source limit reached: the program is longer than # bytes",
                self.source_bytes,
                "try a smaller part of it",
            ),
            Limit::Nesting => (
                "nesting limit reached: the program is nested more than # deep, or has a very long chain",
                self.nesting,
                "split it into steps, and give each a name",
            ),
            Limit::CallDepth => (
                "call depth limit reached: # calls were in progress",
                self.call_depth,
                "look for a recursion that never ends",
            ),
            Limit::EngineDepth => (
                "engine depth limit reached: built-in operations were nested # deep",
                self.engine_depth,
                "look for a role, a type check or a data structure that leads back to itself",
            ),
            Limit::Heap => (
                "heap limit reached: the program needs more than # bytes",
                self.heap_bytes,
                "look for a list or a string that grows without end",
            ),
            Limit::Number => (
                "number limit reached: a number is too large to work on within # bits",
                self.number_bits as usize,
                "look for a number that grows without end",
            ),
            Limit::Output => (
                "output limit reached: the program printed more than # bytes",
                self.output_bytes,
                "look for a loop that never ends",
            ),
            Limit::Time => (
                "time limit reached: the program was still running",
                0,
                "look for a loop or a recursion that never ends",
            ),
            Limit::Name => (
                "name limit reached: a name is longer than # bytes",
                LONGEST_NAME,
                "look for a name that is made from a long string",
            ),
            Limit::Variables => (
                "variable limit reached: one routine has more than # variables",
                u16::MAX.into(),
                "split it up",
            ),
        };
        let message = message.replace('#', &number.to_string());
        Diagnostic::new(DiagnosticKind::Limit, message).with_hint(hint)
    }
}
