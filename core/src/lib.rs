//! Runs a program on a real metamodel. Source text goes in; output, diagnostics and a trace
//! of the metamodel's decisions come out. The crate does no I/O and has no clock.
//!
//! ```
//! use quadrinity_core::trace::EventKind;
//! use quadrinity_core::{Options, Status, run};
//!
//! let mut options = Options::default();
//! options.trace = true;
//! let outcome = run("role R[::T] { }; class C does R[Int] { }; say C ~~ R", &options, &mut || true);
//!
//! assert_eq!((outcome.status, outcome.output.as_str()), (Status::Success, "True\n"));
//! assert!(outcome.events.iter().any(|event| matches!(event.kind, EventKind::Curried { .. })));
//! ```

#![no_std]

extern crate alloc;

mod arena;
mod c3;
mod collections;
mod diagnostic;
#[cfg(any(fuzzing, clippy))]
pub mod fuzzing;
mod limits;
mod options;
mod outcome;
mod parrot;
mod raku;
mod scheme;
mod session;
mod smop;
pub mod trace;

pub use diagnostic::{Diagnostic, DiagnosticKind, Label, Span};
pub use limits::Limits;
pub use options::{Model, Options, Question, SlotPolicy};
pub use outcome::{Outcome, Status};

/// Runs `source` to its end, its failure or a limit.
///
/// `keep_going` is asked every so often. When it answers `false` the run ends at the time limit,
/// keeping the output and trace so far.
///
/// ```
/// use quadrinity_core::{Options, Status, run};
///
/// let mut turns = 0..100;
/// let outcome = run("say 'start'; loop { }", &Options::default(), &mut || turns.next().is_some());
/// assert_eq!((outcome.status, outcome.output.as_str()), (Status::LimitReached, "start\n"));
/// ```
pub fn run(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    let engine: Engine = match options.model {
        Model::Raku => RAKU,
        Model::Smop => |source, options, session| raku::run(source, options, session, &smop::SmopObjects),
        Model::Parrot => parrot::run,
        Model::Scheme => scheme::run,
    };
    run_on(engine, source, options, keep_going)
}

/// Not supported: it is for the playground's small download, which links none of the other models.
#[doc(hidden)]
pub fn run_raku(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    run_on(RAKU, source, options, keep_going)
}

type Engine = fn(&str, &Options, session::Session) -> Outcome;

const RAKU: Engine =
    |source, options, session| raku::run(source, options, session, &raku::metamodel::RakuObjects);

fn run_on(engine: Engine, source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    let mut session = session::Session::new(options, keep_going);
    if source.len() > options.limits.source_bytes {
        let too_long = session.limits.reached(limits::Limit::Source);
        session.fail(alloc::vec![too_long], None);
        return session.finish(alloc::vec![]);
    }
    // A file whose lines end in carriage returns would be one long comment. Every place stays where it is.
    let with_line_feeds = (!source.contains('\n')).then(|| source.replace('\r', "\n"));
    engine(with_line_feeds.as_deref().unwrap_or(source), options, session)
}
