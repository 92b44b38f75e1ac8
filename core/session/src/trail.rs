//! Follows the values on one line of output back to the instructions that made them.
//!
//! That takes two runs, which count the program's instructions alike. In the first, an engine gives each value an
//! [`Origin`], and the line collects those of what is printed on it. In the second, the instructions that the line is
//! owed to are the ones that the question is about.

use crate::Limit;
use crate::collections::HashMap;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Past this, the first run gives up.
const MOST_NODES: usize = 4_000_000;
/// How many of the line's instructions are asked about: the latest.
const MOST_ASKED: usize = 2000;

/// A set of instructions that have run. The default is the empty one, and one that was made later is greater.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Origin(u32);

/// Somewhere that holds a value, in the engine's own terms: a kind of place, an object, and an index.
pub type Cell = (u8, u32, u32);

pub struct Trail {
    /// What would be printed now is owed to this.
    pub printing: Origin,
    /// How many instructions have started.
    now: u32,
    /// The lines that are still to be finished, counting the one that is asked about.
    lines_left: u32,
    line: Origin,
    /// Each is an instruction's number, or zero, and two earlier nodes.
    nodes: Vec<(u32, [Origin; 2])>,
    cells: HashMap<Cell, Origin>,
    /// In the second run, the instructions that are still to be asked about, latest first.
    asked: Option<Vec<u32>>,
}

impl Trail {
    pub fn to_line(line: u32) -> Self {
        let (printing, origin, cells) = Default::default();
        Self {
            printing,
            now: 0,
            lines_left: line,
            line: origin,
            nodes: vec![Default::default()],
            cells,
            asked: None,
        }
    }

    pub fn is_following(&self) -> bool {
        self.asked.is_none()
    }

    /// Whether the second run is past the last instruction that matters.
    pub fn is_over(&self) -> bool {
        self.asked.as_ref().is_some_and(Vec::is_empty)
    }

    /// Counts an instruction, and says whether it is asked about. Ends a first run that has nothing more to learn.
    pub(crate) fn tick(&mut self) -> Result<bool, Limit> {
        self.now = self.now.saturating_add(1);
        let has_given_up = self.has_given_up();
        match &mut self.asked {
            Some(asked) => Ok(asked.pop_if(|next| *next == self.now).is_some()),
            None if self.lines_left == 0 || has_given_up => Err(Limit::Time),
            None => Ok(false),
        }
    }

    fn has_given_up(&self) -> bool {
        self.nodes.len() + 4 * self.cells.len() > MOST_NODES
    }

    fn add(&mut self, instruction: u32, parts: [Origin; 2]) -> Origin {
        self.nodes.push((instruction, parts));
        Origin(self.nodes.len() as u32 - 1)
    }

    /// The running instruction alone.
    pub fn here(&mut self) -> Origin {
        self.add(self.now, Default::default())
    }

    pub fn join(&mut self, first: Origin, second: Origin) -> Origin {
        match (first, second) {
            (Origin(0), only) | (only, Origin(0)) => only,
            _ if first == second => first,
            _ => self.add(0, [first, second]),
        }
    }

    pub fn join_all(&mut self, origins: &[Origin]) -> Origin {
        origins.iter().fold(Origin::default(), |all, &next| self.join(all, next))
    }

    pub fn held(&self, cell: Cell) -> Option<Origin> {
        self.cells.get(&cell).copied()
    }

    pub fn hold(&mut self, cell: Cell, origin: Origin) {
        self.cells.insert(cell, origin);
    }

    /// For a change to a part of what the cell holds.
    pub fn mix_into(&mut self, cell: Cell, origin: Origin) {
        let mixed = self.join(self.held(cell).unwrap_or_default(), origin);
        self.hold(cell, mixed);
    }

    pub(crate) fn printed(&mut self, text: &str) {
        for piece in text.split_inclusive('\n').filter(|_| self.asked.is_none()).collect::<Vec<_>>() {
            if self.lines_left == 1 {
                self.line = self.join(self.line, self.printing);
            }
            self.lines_left = self.lines_left.saturating_sub(piece.ends_with('\n').into());
        }
    }

    /// Ends the first run, and says whether that got as far as it had to.
    pub fn retrace(&mut self) -> bool {
        let is_whole = self.lines_left == 0 || !self.has_given_up();
        let mut is_owed = vec![false; self.nodes.len()];
        is_owed[self.line.0 as usize] = true;
        let mut asked = Vec::new();
        for (index, (instruction, parts)) in core::mem::take(&mut self.nodes).into_iter().enumerate().rev() {
            if is_owed[index] {
                parts.iter().for_each(|part| is_owed[part.0 as usize] = true);
                asked.extend((instruction > 0 && asked.last() != Some(&instruction)).then_some(instruction));
            }
        }
        asked.truncate(MOST_ASKED);
        (self.asked, self.now, self.cells) = (Some(asked), 0, HashMap::default());
        is_whole
    }
}

/// The conditions that one call's instructions are running under.
#[derive(Clone, Default)]
pub struct Conditions(Vec<(Range<u32>, Origin)>);

impl Conditions {
    /// A jump at `from` has chosen a branch, and its branches meet again at `end`.
    pub fn enter(&mut self, trail: &mut Trail, from: u32, end: u32, condition: Origin) {
        let all = trail.join(self.at(from), condition);
        self.0.push((from + 1..end, all));
    }

    pub fn at(&mut self, address: u32) -> Origin {
        while self.0.pop_if(|(range, _)| !range.contains(&address)).is_some() {}
        self.0.last().map(|&(_, origin)| origin).unwrap_or_default()
    }
}
