//! One event, for the timeline.

use crate::text::counted;
use crate::{Kind, Stage};
use quadrinity_core::Span;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Plain text, to be shown as it is.
    pub sentence: String,
    pub span: Option<Span>,
    /// Set if the event is one of the seven stages of a role's life.
    pub stage: Option<Stage>,
    /// The types that it concerns, whether or not the view draws them.
    pub types: Vec<usize>,
    /// The nodes and edges that it concerns, with the one that changes first.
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
