//! What Quadrinity's own page and command need. None of it is supported, and any version may change it.
//!
//! A [`Sketch`] is plain data, and framing and drawing it need no engine. So a worker can build it, and
//! a page can follow the reader without waiting for the worker.

pub use crate::drawing::{Arrow, Drawing, Form, Level, Line, LineStyle, Point, Shape, Size};
pub use crate::explain::{call_hint, why_not};
pub use crate::fixes::{Fix, fixes, may_be_fixed};
pub use crate::framing::{Framer, Lead, Look};
pub use crate::geometry::{DEFAULT_FRAME, LARGEST_FIT, READABLE_SCALE};
pub use crate::models::{Face, face};
pub use crate::render::{Area, Element, LegendItem, Outline, OutlineItem, STYLESHEET, Scene};
pub use crate::results::{ExplainResult, GraphResult, RunResult};
pub use crate::scheme::policy_name;
pub use crate::sketch::hints::Hint;
pub use crate::sketch::{
    Chapter, Edge, Entry, FlagRow, Found, Group, Inspection, Item, Listing, Node, RoleCounts, Section,
    Sketch, Step,
};
pub use crate::text::for_terminal;
pub use crate::vocabulary::{Kind, Relation, Stage, explain_flag, tabs};

pub mod compare {
    pub use crate::compare::{Cell, ClassTable, Comparison, GeneratedProgram, Row, Topic, Verdict, compare};
}

use crate::history::History;
use crate::{Diagram, Options, View, views};
use quadrinity_core::Outcome;
use quadrinity_core::trace::EventKind;

/// One view of a run, whole. Of the options, only the view and the built-in types matter here.
pub fn sketch(outcome: &Outcome, source: &str, options: &Options) -> Sketch {
    sketched(crate::models::declaration(outcome.model).sketch, outcome, source, options)
}

/// For a Raku run without a question. A program that calls just this links no explanations and no other model.
pub fn raku_sketch(outcome: &Outcome, source: &str, options: &Options) -> Sketch {
    sketched(views::unexplained_sketch, outcome, source, options)
}

type Sketcher = fn(&History, &Options) -> Sketch;

fn sketched(sketcher: Sketcher, outcome: &Outcome, source: &str, options: &Options) -> Sketch {
    let view = if options.view == View::Compare { View::Hierarchy } else { options.view };
    let options = &Options { view: tabs::within(view, outcome.model), ..options.clone() };
    let mut sketch = Sketch { view: options.view, ..sketcher(&History::replay(outcome, source), options) };
    if outcome.events.iter().any(|event| matches!(event.kind, EventKind::TraceFull)) {
        sketch
            .notes
            .push("The trace reached its limit, so what happened later is not drawn or counted.".into());
    }
    sketch.finished()
}

/// Calls `render` with what a diagram shows at `step`.
pub fn with_scene<T>(diagram: &Diagram, step: usize, render: impl FnOnce(Scene) -> T) -> T {
    let (sketch, step) = (&diagram.sketch, step.min(diagram.last_step()));
    let lead = if diagram.look.lead == Lead::Overview { Lead::at(sketch, step) } else { diagram.look.lead };
    let lead = if diagram.look.opened.is_some() && lead == Lead::Step { Lead::Overview } else { lead };
    let look = &Look { step, lead, ..diagram.look.clone() };
    render(Scene { sketch, drawing: &Framer::new(sketch).frame(sketch, look), look })
}
pub use crate::places::{ModuleFile, short_path};
