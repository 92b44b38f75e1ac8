//! What a run of a program comes to, and where two runs part.

use quadrinity_core::{Options, Outcome, Status};
use std::fmt;

/// As much stack as a main thread has. Unoptimized code needs more than a test's thread is given.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub status: Status,
    pub output: String,
}

/// The first line on which two answers differ. The last line of each is its status.
#[derive(Debug)]
pub struct Disagreement {
    pub line: usize,
    pub rakudo: String,
    pub ours: String,
}

/// Runs `source` on Quadrinity.
pub fn run(source: &str, trace: bool) -> Outcome {
    let mut options = Options::default();
    options.trace = trace;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let engine = thread.spawn_scoped(scope, || quadrinity_core::run(source, &options, &mut || true));
        engine.expect("a thread can be started").join().expect("the engine does not panic")
    })
}

/// A short name for a text, which is the same on every machine.
pub fn digest(text: &str) -> String {
    sha1_smol::Sha1::from(text).digest().to_string()[..16].into()
}

impl Answer {
    pub fn of(outcome: &Outcome) -> Self {
        Self { status: outcome.status, output: outcome.output.clone() }
    }

    /// One line of the recorded sample.
    pub fn summary(&self) -> String {
        format!("{:?} {} {}", self.status, self.output.lines().count(), digest(&self.output))
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.output.split_inclusive('\n').map(String::from).chain([format!("({:?})\n", self.status)])
    }
}

impl Disagreement {
    pub fn between(rakudo: &Answer, ours: &Answer) -> Option<Self> {
        let mut pairs = rakudo.lines().zip(ours.lines()).zip(1..);
        let ((rakudo, ours), line) = pairs.find(|((rakudo, ours), _)| rakudo != ours)?;
        Some(Self { line, rakudo, ours })
    }

    /// The questions that the two lines answer. Shrinking keeps these, so as not to drift to another bug.
    pub fn topics(&self) -> [&str; 2] {
        [&self.rakudo, &self.ours].map(|line| line.split([' ', ':']).next().unwrap_or_default())
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}\n  Rakudo:     {}  Quadrinity: {}", self.line, self.rakudo, self.ours)
    }
}
