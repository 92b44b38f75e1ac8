//! The worker's side. Only the engine's wasm file links it.

use crate::protocol::{Request, TIME_LIMIT_MILLISECONDS};
use js_sys::Date;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::compare::{Comparison, compare};

/// Nothing, unless the request is for that view.
pub fn comparison_for(Request { program, options, .. }: &Request) -> Option<Comparison> {
    let mut run_options = quadrinity_core::Options::default();
    run_options.slots = program.slots;
    let deadline = Date::now() + f64::from(TIME_LIMIT_MILLISECONDS);
    let keep_going = &mut || Date::now() < deadline;
    (options.view == View::Compare).then(|| compare(&program.source, &run_options, keep_going))
}
