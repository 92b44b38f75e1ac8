//! Pictures of what the metamodel did.
//!
//! [`diagram`] replays a trace for one view. The [`Diagram`] that it returns writes any step as SVG, DOT,
//! Mermaid or text, in as much detail as can be read in its frame. [`explain`] says why a decision went as it did.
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

mod compare;
mod drawing;
mod explain;
mod fixes;
mod framing;
mod geometry;
mod history;
mod inspection;
#[doc(hidden)]
pub mod internal;
mod layout;
mod members;
mod models;
mod parrot;
mod places;
mod prose;
mod render;
mod results;
mod scheme;
mod sketch;
mod smop;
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
    /// Select a type, named as for `focus`, or else the method or attribute of this name. The picture follows it.
    #[serde(default)]
    pub select: Option<String>,
    /// Open the group of this name in the overview of a large program.
    #[serde(default)]
    pub open: Option<String>,
    /// Light the path of this one of the run's explanations, counted from 0. The picture follows it.
    #[serde(default)]
    pub answer: Option<usize>,
    /// The width and height, in pixels, of the frame in which the picture is to be read. A larger one has
    /// room for more detail. The default is the playground's in a window of 1366 by 768.
    #[serde(default)]
    pub size: Option<(u32, u32)>,
    #[serde(default)]
    pub dark: bool,
}

impl Options {
    pub fn new(view: View) -> Self {
        Self { view, ..Self::default() }
    }
}

/// Builds one view of `outcome`, which came from running `source` with tracing on.
pub fn diagram(outcome: &Outcome, source: &str, options: &Options) -> Diagram {
    let mut sketch = sketch(outcome, source, options);
    let focus = options.focus.as_deref().and_then(|wanted| sketch.find(wanted));
    let found = options.select.as_deref().and_then(|wanted| sketch.find_type_or_member(wanted));
    let opened =
        options.open.as_deref().and_then(|wanted| sketch.find_group(wanted)).filter(|&group| group > 0);
    let missing = [
        (options.focus.as_ref().filter(|_| focus.is_none()), "focus on"),
        (options.select.as_ref().filter(|_| found.is_none()), "select"),
        (options.open.as_ref().filter(|_| opened.is_none()), "open"),
    ];
    let missing = missing.map(|(wanted, verb)| Some((text::shortened(wanted?, 60), verb)));
    sketch
        .notes
        .extend(missing.iter().flatten().map(|(wanted, verb)| format!("There is no {wanted} to {verb}.")));
    let unmatched = missing.iter().flatten().next().map(|(wanted, verb)| format!("'{wanted}' to {verb}"));

    let answer = options.answer.filter(|&answer| answer < sketch.explanations.len());
    let lead = match (answer, &found) {
        (Some(_), _) => Lead::Answer,
        // The members of the class in focus stay, and the one that was found is marked among them.
        (_, Some((_, member))) if member.is_none() || focus.is_none() || sketch.view != View::Members => {
            Lead::Selection
        }
        _ => Lead::Overview,
    };
    let (selected, member) = found.map_or((focus, None), |(listing, member)| (Some(listing), member));
    let frame =
        options.size.map_or(DEFAULT_FRAME, |(width, height)| Size::of_frame(width as f32, height as f32));
    let look = Look {
        frame,
        lead,
        selected,
        member,
        answer,
        focus,
        opened,
        is_dark: options.dark,
        ..Look::default()
    };
    Diagram { sketch, look, unmatched }
}

/// One view of one run, for all of its steps.
#[derive(Clone, Debug)]
pub struct Diagram {
    sketch: Sketch,
    look: Look,
    unmatched: Option<String>,
}

impl Diagram {
    /// The step at which the run ended, which is its number of events.
    pub fn last_step(&self) -> usize {
        self.sketch.last_step()
    }

    /// The step that [`Options::answer`] is about, if the run has that explanation.
    pub fn answer_step(&self) -> Option<usize> {
        self.look.answer.map(|answer| self.sketch.explanations[answer].step)
    }

    /// Whether the run has the type that [`Options::focus`] named. If not, the whole view is drawn.
    pub fn is_focused(&self) -> bool {
        self.look.focus.is_some()
    }

    /// The first name in the options that the run does not have, as in `'X' to select`. The picture does without it.
    pub fn unmatched(&self) -> Option<&str> {
        self.unmatched.as_deref()
    }

    /// An SVG file of the picture at `step`, with its notes and a legend.
    pub fn to_svg(&self, step: usize) -> String {
        with_scene(self, step, |scene| scene.to_svg())
    }

    /// The graph at `step`, in Graphviz's language.
    pub fn to_dot(&self, step: usize) -> String {
        with_scene(self, step, |scene| scene.to_dot())
    }

    /// The graph at `step`, as a Mermaid flowchart.
    pub fn to_mermaid(&self, step: usize) -> String {
        with_scene(self, step, |scene| scene.to_mermaid())
    }

    /// All that the picture at `step` says, as plain text.
    pub fn to_text(&self, step: usize) -> String {
        with_scene(self, step, |scene| scene.to_text())
    }
}
