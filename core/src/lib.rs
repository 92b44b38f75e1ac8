//! Runs a Raku program on a real metamodel. Source text goes in; output, diagnostics and a trace
//! of the metamodel's decisions come out. The crate does no I/O and has no clock.

#![no_std]

extern crate alloc;

mod c3;
mod collections;
mod diagnostic;
mod limits;
mod outcome;
mod raku;
pub mod trace;

pub use diagnostic::{Diagnostic, DiagnosticKind, Label, Span};
pub use limits::Limits;
pub use outcome::{Outcome, Status};

/// How to run a program.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Record the metamodel's decisions in [`Outcome::events`].
    pub trace: bool,
    pub limits: Limits,
}

/// Runs `source` to its end, its failure or a limit.
///
/// `keep_going` is asked every so often. When it answers `false` the run ends at the time limit,
/// keeping the output and trace so far.
pub fn run(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    raku::run(source, options, keep_going)
}
