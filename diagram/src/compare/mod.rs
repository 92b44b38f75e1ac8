//! One hierarchy on all four models, side by side.
//!
//! The Raku program is run only to learn what it declares. Each model then gets a matching program of
//! its own, and the table holds nothing but what those runs printed or traced.

mod declarations;
mod findings;
mod hierarchy;
mod names;
mod plain_text;
mod programs;
mod reading;
mod rows;
mod table;

pub use programs::{Dialect, PARROT, RAKU, SCHEME, SMOP};
pub use table::{Cell, ClassTable, Comparison, GeneratedProgram, Row, Topic, Verdict};

use hierarchy::Hierarchy;
use quadrinity_core::{Model, Options, Outcome, Status};

/// Compares the classes and roles that the Raku program `source` declares.
///
/// Of `options`, only the slot policy and the limits matter. `keep_going` bounds all the runs together,
/// as it does one in [`quadrinity_core::run`].
pub fn compare(source: &str, options: &Options, keep_going: &mut dyn FnMut() -> bool) -> Comparison {
    let mut runner = Runner { options: options.clone(), keep_going };
    let reading = reading::read(source, &mut runner);
    let (hierarchy, left_out) = Hierarchy::new(&reading.declarations);
    let runs: Vec<_> =
        Model::ALL.iter().map(|&model| findings::find(model, &hierarchy, &mut runner)).collect();

    let mut notes = Vec::from_iter(reading.note);
    notes.extend(left_out);
    notes.extend(runs.iter().flat_map(|run| run.notes(&hierarchy)));
    let statuses = [reading.status].into_iter().chain(runs.iter().map(|run| run.status));
    Comparison {
        format: Comparison::FORMAT,
        slots: options.slots,
        status: { statuses }.find(|&status| status != Status::Success).unwrap_or(Status::Success),
        diagnostics: reading.diagnostics,
        notes,
        classes: rows::tables(&hierarchy, &runs),
        programs: runs.into_iter().map(|run| run.program).collect(),
    }
}

/// For a note, which has room for more than a sentence's list does.
fn enumerated(items: &[String]) -> String {
    const MOST: usize = 20;
    match items.split_at_checked(MOST) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => items.join(", "),
    }
}

/// Runs programs with tracing on, under the caller's limits.
struct Runner<'host> {
    options: Options,
    keep_going: &'host mut dyn FnMut() -> bool,
}

impl Runner<'_> {
    fn run(&mut self, model: Model, source: &str) -> Outcome {
        (self.options.model, self.options.trace, self.options.question) = (model, true, None);
        quadrinity_core::run(source, &self.options, self.keep_going)
    }
}
