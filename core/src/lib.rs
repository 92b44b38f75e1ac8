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

mod misreading;

#[doc(inline)]
pub use session::{Host, Limits, Model, Options, Outcome, Progress, Question, SourceFile, Status};
#[doc(hidden)]
pub use session::{project, spelling};
#[doc(inline)]
pub use trace::{self, Diagnostic, DiagnosticKind, Label, SlotPolicy, Span};

use session::trail::Trail;
use session::{Limit, Session};

type Engine = fn(&str, &Options, Session) -> Outcome;

/// In the order of the models.
const ENGINES: [Engine; Model::ALL.len()] = [raku::run, raku::run_smop, parrot::run, scheme::run];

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
    run_on(ENGINES[options.model as usize], source, options, keep_going)
}

/// Not supported: it is for the playground's small download, which links none of the other models.
#[doc(hidden)]
pub fn run_raku(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    run_on(raku::run_essentials, source, options, keep_going)
}

fn run_on(engine: Engine, source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Outcome {
    if source.len() > options.limits.source_bytes {
        let mut session = Session::new("", options, keep_going);
        session.fail(alloc::vec![options.limits.reached(Limit::Source)], None);
        return session.finish(alloc::vec![]);
    }
    // A file whose lines end in carriage returns would be one long comment. Every place stays where it is.
    let with_line_feeds = (!source.contains('\n')).then(|| source.replace('\r', "\n"));
    let source = with_line_feeds.as_deref().unwrap_or(source);
    let mut trail = None;
    if let Some(Question::OutputLine(line)) = options.question {
        let mut session = Session::new(source, options, keep_going);
        (session.trail, session.trace.recording) = (Some(trail.insert(Trail::to_line(line))), false);
        engine(source, options, session);
    }
    let is_lost = trail.as_mut().is_some_and(|trail| !trail.retrace());
    let mut session = Session::new(source, options, keep_going);
    session.trail = trail.as_mut().filter(|_| !is_lost);
    if is_lost {
        session.trace.decide(trace::DecisionKind::Unfollowed, None, None);
    }
    let mut outcome = engine(source, options, session);
    misreading::name_cause(&mut outcome, source);
    outcome
}
