//! Every bound on a run. Programs cannot catch reaching one.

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
