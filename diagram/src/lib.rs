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
pub mod compare;
mod explain;
mod focus;
mod geometry;
mod graph;
mod history;
mod inspection;
mod layout;
mod listing;
mod model;
mod packed;
mod parrot;
mod prose;
mod render;
mod scheme;
mod sketch;
mod smop;
mod text;
mod timeline;
mod views;
mod vocabulary;

pub use explain::{Explanation, Sentence, explain};
pub use model::{
    Diagram, Edge, Entry, FlagRow, Inspection, Line, LineStyle, Listing, Node, Point, RoleCounts, Section,
    Step,
};
pub use render::{Element, LegendItem, Outline, OutlineItem, STYLESHEET, Theme};
pub use vocabulary::{Kind, Relation, Stage, View, explain_flag};

use history::History;
use quadrinity_core::trace::EventKind;
use quadrinity_core::{Model, Outcome};
use serde::{Deserialize, Serialize};

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// A view that the run's model lacks stands for the model's default.
    pub view: View,
    /// Also draw the built-in types that the program does not name, such as `Any` and `Mu`.
    pub builtins: bool,
    /// Draw only this type and its neighbourhood: a [`Listing::key`], or else a type's name.
    #[serde(default)]
    pub focus: Option<String>,
}

impl Options {
    pub fn new(view: View) -> Self {
        Self { view, ..Self::default() }
    }
}

/// Builds one view of `outcome`, which came from running `source` with tracing on.
pub fn diagram(outcome: &Outcome, source: &str, options: &Options) -> Diagram {
    let history = History::replay(outcome, source);
    let view = if options.view == View::Compare { View::Hierarchy } else { options.view };
    let options = &Options { view: view.within(outcome.model), ..options.clone() };
    let mut diagram = match outcome.model {
        Model::Smop => smop::sketch(&history, options).into_draft(options),
        Model::Parrot => parrot::sketch(&history, options).into_draft(options),
        Model::Scheme => scheme::sketch(&history, options).into_draft(options),
        _ => views::draft(&history, options),
    };
    explain::connect(&mut diagram);
    diagram.view = options.view;
    if let (Some(wanted), None) = (&options.focus, diagram.focus) {
        diagram.notes.push(format!("There is no {} to focus on.", text::shortened(wanted, 60)));
    }
    if outcome.events.iter().any(|event| event.kind == EventKind::TraceFull) {
        diagram
            .notes
            .push("The trace reached its limit, so what happened later is not drawn or counted.".into());
    }
    (diagram.width, diagram.height) =
        layout::arrange(&mut diagram.nodes, &mut diagram.edges, diagram.points_upward);
    diagram
}
