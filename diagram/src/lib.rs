//! Pictures of what the metamodel did.
//!
//! [`diagram`] replays a trace and lays one view out, once for all steps. The [`Diagram`] that it
//! returns writes any step as SVG, DOT, Mermaid or text. [`explain`] says why a decision went as it did.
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
mod compare;
mod explain;
mod focus;
mod geometry;
mod graph;
mod history;
mod inspection;
#[doc(hidden)]
pub mod internal;
mod layout;
mod listing;
mod model;
mod parrot;
mod prose;
mod render;
mod scheme;
mod sketch;
mod smop;
mod sorting;
mod text;
mod timeline;
mod views;
mod vocabulary;

pub use explain::{Explanation, Sentence, explain};
pub use vocabulary::View;

use internal::*;
use quadrinity_core::Outcome;
use serde::{Deserialize, Serialize};

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// A view that the run's model lacks stands for the model's default.
    pub view: View,
    /// Also draw the built-in types that the program does not name, such as `Any` and `Mu`.
    pub builtins: bool,
    /// Draw only this type and its neighbourhood: a name, or a kind and a name, as in `candidate R`.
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
    Diagram(drawing(outcome, source, options))
}

/// One view of one run, laid out for all of its steps.
#[derive(Clone, Debug)]
pub struct Diagram(Drawing);

impl Diagram {
    /// The step at which the run ended, which is its number of events.
    pub fn last_step(&self) -> usize {
        self.0.last_step()
    }

    /// Whether the run has the type that [`Options::focus`] named. If not, the whole view is drawn.
    pub fn is_focused(&self) -> bool {
        self.0.focus.is_some()
    }

    /// An SVG file of the picture at `step`, with its notes and a legend.
    pub fn to_svg(&self, step: usize) -> String {
        self.0.to_svg(step)
    }

    /// The graph at `step`, in Graphviz's language.
    pub fn to_dot(&self, step: usize) -> String {
        self.0.to_dot(step)
    }

    /// The graph at `step`, as a Mermaid flowchart.
    pub fn to_mermaid(&self, step: usize) -> String {
        self.0.to_mermaid(step)
    }

    /// All that the picture at `step` says, as plain text.
    pub fn to_text(&self, step: usize) -> String {
        self.0.to_text(step)
    }
}
