//! What Quadrinity's own page and command need. None of it is supported, and any version may change it.
//!
//! A [`Drawing`] is plain data, and drawing a step of it needs neither the engine nor the layout
//! library. So a worker can build it, and a page that only draws links neither.

pub use crate::model::{
    Drawing, Edge, Entry, FlagRow, Inspection, Line, LineStyle, Listing, Node, Path, Point, RoleCounts,
    Section, Step,
};
pub use crate::render::{Element, LegendItem, Outline, OutlineItem, STYLESHEET};
pub use crate::vocabulary::{Kind, Relation, Stage, explain_flag, tabs};

pub mod compare {
    pub use crate::compare::{Cell, ClassTable, Comparison, GeneratedProgram, Row, Topic, Verdict, compare};
}

use crate::history::History;
use crate::{Options, View, explain, layout, parrot, scheme, smop, text, views};
use quadrinity_core::trace::EventKind;
use quadrinity_core::{Model, Outcome};

/// Like [`diagram`](crate::diagram), as plain data.
pub fn drawing(outcome: &Outcome, source: &str, options: &Options) -> Drawing {
    let draft: Draft = match outcome.model {
        Model::Smop => |history, options| smop::sketch(history, options).into_draft(options),
        Model::Parrot => |history, options| parrot::sketch(history, options).into_draft(options),
        Model::Scheme => |history, options| scheme::sketch(history, options).into_draft(options),
        _ => views::draft,
    };
    laid_out(draft, outcome, source, options)
}

/// For a Raku run without a question. A program that calls just this links no explanations and no other model.
pub fn raku_drawing(outcome: &Outcome, source: &str, options: &Options) -> Drawing {
    laid_out(views::unexplained_draft, outcome, source, options)
}

type Draft = fn(&History, &Options) -> Drawing;

fn laid_out(draft: Draft, outcome: &Outcome, source: &str, options: &Options) -> Drawing {
    let view = if options.view == View::Compare { View::Hierarchy } else { options.view };
    let options = &Options { view: tabs::within(view, outcome.model), ..options.clone() };
    let mut drawing = draft(&History::replay(outcome, source), options);
    explain::connect(&mut drawing);
    drawing.view = options.view;
    if let (Some(wanted), None) = (&options.focus, drawing.focus) {
        drawing.notes.push(format!("There is no {} to focus on.", text::shortened(wanted, 60)));
    }
    if outcome.events.iter().any(|event| matches!(event.kind, EventKind::TraceFull)) {
        drawing
            .notes
            .push("The trace reached its limit, so what happened later is not drawn or counted.".into());
    }
    layout::arrange(&mut drawing);
    drawing
}
