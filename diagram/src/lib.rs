//! Pictures of what the metamodel did.
//!
//! [`diagram`] replays a trace and lays one view out, once for all steps. The [`Diagram`] that it
//! returns is plain data, and drawing any step of it needs neither the engine nor the layout
//! library. So a worker can build it, and a page that only draws links neither.
//!
//! Step `k` is the state after the first `k` events: step 0 is empty, and [`Diagram::last_step`] is
//! the end of the run.
//!
//! ```
//! use quadrinity_diagram::{Options, View, diagram};
//!
//! let source = "role R[::T] { has T $.a }; class C does R[Int] { }";
//! let mut run_options = quadrinity_core::Options::default();
//! run_options.trace = true;
//! let outcome = quadrinity_core::run(source, &run_options, &mut || true);
//!
//! let picture = diagram(&outcome, source, &Options::new(View::LifeCycle));
//! assert!(picture.to_svg(picture.last_step()).starts_with("<svg"));
//! ```

mod card;
mod collapse;
mod geometry;
mod graph;
mod history;
mod inspection;
mod layout;
mod model;
mod prose;
mod render;
mod text;
mod timeline;
mod views;
mod vocabulary;

pub use model::{
    Diagram, Edge, Entry, FlagRow, Inspection, Line, LineStyle, Node, Point, RoleCounts, Section, Step,
};
pub use render::{Element, LegendItem, STYLESHEET};
pub use vocabulary::{Kind, Relation, Stage, View, explain_flag};

use graph::Graph;
use history::History;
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
pub fn diagram(outcome: &Outcome, source: &str, options: &Options) -> Diagram {
    let history = History::replay(outcome, source);
    let mut graph = Graph::build(&history, options);
    let steps = timeline::steps(&history, &graph);
    let flag_table = match options.view {
        View::Archetypes => views::flag_table(&history, &graph, options),
        _ => Vec::new(),
    };
    let (width, height) = layout::arrange(&mut graph.nodes, &mut graph.edges, options.view.points_upward());
    let Graph { nodes, edges, notes, .. } = graph;
    Diagram { view: options.view, width, height, nodes, edges, steps, flag_table, notes }
}
