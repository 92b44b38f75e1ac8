//! Looks for edits that would make a failed program's error go away.

use crate::arguments::Running;
use crate::disk::Computer;
use crate::source::Source;
use quadrinity_core::{Options, Outcome, Status};
use quadrinity_diagram::internal::{Fix, fixes};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// For each further run. The error is reported only after them, so they must be short.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn find(outcome: &Outcome, source: &Source, mut options: Options, running: &Running) -> Vec<Fix> {
    if outcome.status != Status::Failed || outcome.question.is_some() {
        return Vec::new();
    }
    options.host = Some(Arc::new(Computer { limit: options.limits.source_bytes, streamed: None }));
    let (was_traced, limits) = (std::mem::replace(&mut options.trace, true), options.limits.clone());
    let found = running.within_limits(&limits, |has_time| {
        let mut run = |text: &str, options: &Options| {
            let started = Instant::now();
            quadrinity_core::run(text, options, &mut || started.elapsed() < PATIENCE && has_time())
        };
        let traced = (!was_traced).then(|| run(&source.text, &options));
        fixes(traced.as_ref().unwrap_or(outcome), &source.text, &options, &mut run)
    });
    found.unwrap_or_default()
}
