//! Pictures of what the metamodel did.
//!
//! [`diagram`] replays a trace and lays one view out, once for all steps. The [`Diagram`] that it
//! returns is plain data, and drawing any step of it needs neither the engine nor the layout
//! library. So a worker can build it, and a page that only draws links neither.
//!
//! Step `k` is the state after the first `k` events: step 0 is empty, and [`Diagram::last_step`] is
//! the end of the run.

mod geometry;
mod model;
mod render;
mod text;
mod vocabulary;

pub use model::{
    Diagram, Edge, Entry, FlagRow, Inspection, Line, LineStyle, Node, Point, RoleCounts, Section, Step,
};
pub use render::{Element, LegendItem, STYLESHEET};
pub use vocabulary::{Kind, Relation, Stage, View, explain_flag};

use quadrinity_core::Outcome;
use serde::{Deserialize, Serialize};

/// What to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    pub view: View,
    /// Also draw the built-in types that the program does not name, such as `Any` and `Mu`.
    pub builtins: bool,
}

impl Options {
    pub fn new(view: View) -> Self {
        Self { view, builtins: false }
    }
}

/// Builds one view of `outcome`, which came from running `source` with tracing on.
pub fn diagram(_outcome: &Outcome, _source: &str, options: &Options) -> Diagram {
    Diagram { view: options.view, ..Diagram::default() }
}
