//! A laid-out view as plain data. Nodes and edges are named by their index.

use crate::geometry::{SMALL_FONT, text_width};
use crate::text::{columns, counted};
use crate::{Kind, Relation, Stage, View};
use quadrinity_core::Span;
use quadrinity_core::trace::Archetype;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One view of one run, for all of its steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub view: View,
    /// The size of the picture, margins included. Its top left corner is at (0, 0).
    pub width: f32,
    pub height: f32,
    /// Whether arrows point up the page, as they do from a class to its parent.
    pub(crate) points_upward: bool,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// One entry for each event: `steps[k - 1]` leads to step `k`.
    pub steps: Vec<Step>,
    /// The program's types against the flags. Filled only in the archetypes view.
    pub flag_table: Vec<FlagRow>,
    /// Sentences to show with the picture: what was collapsed, or why there is nothing to draw.
    pub notes: Vec<String>,
    /// All that can be focused on, drawn or not, in order of appearance.
    pub types: Vec<Listing>,
    /// The position in `types` of what [`Options::focus`](crate::Options) named, if it is there.
    pub focus: Option<usize>,
    /// The answers to the run's question, or why it failed, the most relevant first.
    pub explanations: Vec<crate::Explanation>,
    /// What each of `explanations` lights.
    pub paths: Vec<Path>,
    /// Whether there is a failure to explain, and its explanations were left out.
    pub is_unexplained: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub nodes: Vec<usize>,
    pub edges: Vec<usize>,
}

impl Drawing {
    pub fn last_step(&self) -> usize {
        self.steps.len()
    }

    /// What led to `step`. Nothing leads to step 0.
    pub fn step(&self, step: usize) -> Option<&Step> {
        self.steps.get(step.checked_sub(1)?)
    }

    /// How many role objects the program has made by `step`, drawn or not.
    pub fn role_counts(&self, step: usize) -> RoleCounts {
        self.step(step).map(|step| step.role_counts).unwrap_or_default()
    }
}

/// A type, or in some views an object, as a search box lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its value for [`Options::focus`](crate::Options): `class C`, or `class C #2` for a later
    /// namesake. It is the same in every run of a program, and is kept by edits to other types.
    pub key: String,
    pub name: String,
    pub kind: Kind,
    pub builtin: bool,
    /// The step at which it appears.
    pub step: usize,
    pub span: Option<Span>,
    /// Its node, if it is drawn.
    pub node: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// A type object, or a stand-in for many that were collapsed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub kind: Kind,
    pub builtin: bool,
    /// The step at which it appears.
    pub step: usize,
    /// The step from which it is marked as failed.
    pub failed_at: Option<usize>,
    /// Its top left corner.
    pub position: Point,
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    pub inspection: Inspection,
}

/// One line of text on a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// All of it, if `text` had to be shortened.
    pub(crate) whole: Option<String>,
    pub style: LineStyle,
    /// The step at which it appears.
    pub step: usize,
    /// The step at which it disappears.
    pub until: Option<usize>,
    /// The steps at which it is marked.
    pub lit_at: Vec<usize>,
    /// The start of its baseline, from the node's top left corner.
    pub offset: Point,
    /// The room that it was given.
    pub width: f32,
}

impl Line {
    pub fn is_shown(&self, step: usize) -> bool {
        (self.step..self.until.unwrap_or(usize::MAX)).contains(&step)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LineStyle {
    /// The kind of the node, above its name.
    Caption,
    Name,
    /// Starts a part of the node, under a rule.
    Heading,
    Plain,
    /// Something that arrived from another type.
    Gained,
    /// Something that was passed over, or an aside.
    Faint,
    /// Something that another has overridden or hidden.
    Struck,
    Problem,
}

/// A relation between two nodes. It reads "`from` `label` `to`", and its arrow points at `to`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub relation: Relation,
    /// The step at which it appears.
    pub step: usize,
    /// The step at which it disappears.
    pub until: Option<usize>,
    /// The step from which it is marked as failed.
    pub failed_at: Option<usize>,
    /// The lines of its label. Edges that run together share one, with the same center.
    pub label: Vec<String>,
    /// The width of each line. Measuring text takes tables that the page need not download.
    pub(crate) label_widths: Vec<f32>,
    pub label_center: Point,
    /// Its route, from the outline of `from` to the outline of `to`.
    pub points: Vec<Point>,
}

impl Edge {
    /// One that has no route yet.
    pub(crate) fn new(from: usize, relation: Relation, to: usize, step: usize, label: Vec<String>) -> Self {
        let label_widths = label.iter().map(|line| text_width(columns(line), SMALL_FONT)).collect();
        let (label_center, points) = Default::default();
        Self {
            from,
            to,
            relation,
            step,
            until: None,
            failed_at: None,
            label,
            label_widths,
            label_center,
            points,
        }
    }

    pub fn is_shown(&self, step: usize) -> bool {
        (self.step..self.until.unwrap_or(usize::MAX)).contains(&step)
    }
}

/// One event, for the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Plain text, to be shown as it is.
    pub sentence: String,
    pub span: Option<Span>,
    /// Set if the event is one of the seven stages of a role's life.
    pub stage: Option<Stage>,
    /// The nodes and edges that it concerns.
    pub nodes: Vec<usize>,
    pub edges: Vec<usize>,
    /// How many bytes of output had been printed by then. At the last step, all of it.
    pub printed: usize,
    /// Whether the run failed here.
    pub failed: bool,
    pub role_counts: RoleCounts,
}

/// How many role objects there are, of each kind. Those that the language provides do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoleCounts {
    pub groups: usize,
    pub candidates: usize,
    pub curryings: usize,
    pub concretizations: usize,
}

impl RoleCounts {
    pub fn by_kind(self) -> [(Kind, usize); 4] {
        [
            (Kind::Group, self.groups),
            (Kind::Candidate, self.candidates),
            (Kind::Currying, self.curryings),
            (Kind::Concretization, self.concretizations),
        ]
    }

    pub fn total(self) -> usize {
        self.by_kind().iter().map(|(_, count)| count).sum()
    }
}

/// As in "3 role objects: 1 group, 2 candidates".
impl fmt::Display for RoleCounts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", counted(self.total(), "role object"))?;
        let present = self.by_kind().into_iter().filter(|&(_, count)| count > 0);
        for (index, (kind, count)) in present.enumerate() {
            write!(formatter, "{} {}", if index == 0 { ':' } else { ',' }, kind.counted(count))?;
        }
        Ok(())
    }
}

/// What the inspector shows of a node. Nothing here is shortened to fit a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub name: String,
    /// What `.HOW.^name` gives. Empty for a collapsed node.
    pub how: String,
    pub flags: Vec<Archetype>,
    /// A sentence on where it came from.
    pub origin: String,
    pub span: Option<Span>,
    /// Members, type environment, method resolution order and so on. None is empty.
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Like source code: `has Int $!a`.
    pub code: String,
    /// Prose, which may be empty: `from R[Int]`.
    pub remark: String,
    pub span: Option<Span>,
    /// The step from which it holds.
    pub step: usize,
}

/// A row of the table of flags. The columns are [`Archetype::ALL`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlagRow {
    pub name: String,
    pub kind: Kind,
    /// The step at which the type appears.
    pub step: usize,
    pub span: Option<Span>,
    /// Its node, if it is drawn.
    pub node: Option<usize>,
    pub raised: Vec<Archetype>,
    /// Those of `raised` that show through from a type that this one wraps.
    pub passed_through: Vec<Archetype>,
}
