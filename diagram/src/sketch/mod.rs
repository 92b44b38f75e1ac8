//! One view of one run, whole and as plain data: every node and edge, and words for each step.
//!
//! A sketch has no sizes or places. [`framing`](crate::framing) chooses what a frame shows of it.
//! There is one step for each event, in every view: the event at index `i` leads to step `i + 1`.

mod build;
pub mod card;
mod chapters;
mod groups;
pub mod hints;
mod listing;
mod search;
mod step;

pub use build::Direction;
pub(crate) use build::without_repeats;
pub use chapters::Chapter;
pub use groups::{Group, Item};
pub use listing::{Entry, Inspection, Listing, Section};
pub use search::Found;
pub use step::{RoleCounts, Step};

use crate::members::Table;
use crate::{Explanation, Relation, View};
use card::Card;
use quadrinity_core::trace::Archetype;
use serde::{Deserialize, Serialize};

/// Nodes, edges, types and groups are named by their index.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub view: View,
    pub(crate) manner: Manner,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// One entry for each event: `steps[k - 1]` leads to step `k`.
    pub steps: Vec<Step>,
    /// They cover the steps, in order.
    pub chapters: Vec<Chapter>,
    /// All that can be selected. In Raku, each has the position of its type in the trace.
    pub types: Vec<Listing>,
    /// The first holds all the others.
    pub groups: Vec<Group>,
    /// The members of each of `types`. Filled only in the members view.
    pub(crate) tables: Vec<Table>,
    /// The program's types against the flags. Filled only in the archetypes view.
    pub flag_table: Vec<FlagRow>,
    /// Sentences to show with the picture, such as why there is nothing to draw.
    pub notes: Vec<String>,
    pub files: Vec<crate::places::ModuleFile>,
    /// The answers to the run's question, or why it failed, the most relevant first.
    pub explanations: Vec<Explanation>,
    /// The nodes that each of `explanations` lights. Every edge between two of them is lit too.
    pub paths: Vec<Vec<usize>>,
    /// Whether there is a failure to explain, and its explanations were left out.
    pub is_unexplained: bool,
    /// No class of a Scheme program would be laid out differently under another policy.
    pub ignores_slot_policy: bool,
}

/// How a view wants to be shown when it cannot be shown whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manner {
    /// Whether arrows point up the page, as they do from a class to its parent.
    pub points_upward: bool,
    /// With more nodes than this, even their names alone make a tangle.
    pub most_named: usize,
    /// Whether a step opens the cards that it concerns, because that is where it shows.
    pub opens_steps: bool,
    /// Whether each role is many nodes. A class then comes with its own roles, and not its ancestors'.
    pub spells_roles_out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub card: Card,
    /// The type that selecting it selects.
    pub listing: usize,
    pub builtin: bool,
    /// The step from which it is marked as failed.
    pub failed_at: Option<usize>,
    /// The node under which an overview counts it: a role's group for its candidate, or else itself.
    pub head: usize,
    /// Whether the view has no part for it, so that it is drawn only when asked for.
    pub is_aside: bool,
    /// The innermost group that holds its head.
    pub group: usize,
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
    /// The lines of its label.
    pub label: Vec<String>,
}

/// A row of the table of flags. The columns are [`Archetype::ALL`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlagRow {
    pub name: String,
    pub kind: crate::Kind,
    /// The step at which the type appears.
    pub step: usize,
    /// Absent if the row stands for many types.
    pub listing: Option<usize>,
    pub raised: Vec<Archetype>,
    /// Those of `raised` that show through from a type that this one wraps.
    pub passed_through: Vec<Archetype>,
}

impl Sketch {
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

impl Node {
    /// Whether it is a part of the view at `step`.
    pub(crate) fn is_there(&self, step: usize) -> bool {
        !self.is_aside && self.card.step <= step
    }

    pub fn has_failed(&self, step: usize) -> bool {
        self.failed_at.is_some_and(|failed_at| failed_at <= step)
    }
}

impl Edge {
    pub(crate) fn new(from: usize, relation: Relation, to: usize, step: usize, label: Vec<String>) -> Self {
        Self { from, to, relation, step, until: None, failed_at: None, label }
    }

    pub fn is_shown(&self, step: usize) -> bool {
        (self.step..self.until.unwrap_or(usize::MAX)).contains(&step)
    }

    pub fn has_failed(&self, step: usize) -> bool {
        self.failed_at.is_some_and(|failed_at| failed_at <= step)
    }
}
