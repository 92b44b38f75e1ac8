//! All that a node can say. How much of it is drawn depends on the room.

use crate::{Kind, LineStyle};
use serde::{Deserialize, Serialize};

/// What a caption calls a type that stands for one of a missing module.
pub const STAND_IN: &str = "stand-in";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub kind: Kind,
    /// Its kind in its model's words, and any asides, each after " · ".
    pub caption: String,
    pub name: String,
    /// The rest of its name, which a small shape puts on a line of its own: `for C`.
    pub qualifier: Option<String>,
    /// The step at which it appears. Nothing on it appears earlier.
    pub step: usize,
    pub parts: Vec<Part>,
    pub is_stand_in: bool,
}

/// Rows under a heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub heading: String,
    /// Each comes with its first step, in order, and lasts until the next.
    pub versions: Vec<(usize, Vec<Row>)>,
    /// The most rows that a shape shows of it.
    pub limit: usize,
}

/// A fact, with remarks in a second column, one under another. A remark takes the place of the
/// one before if that has disappeared by then, so a value that changes needs only one line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub main: Cell,
    pub remarks: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    pub style: LineStyle,
    pub step: usize,
    pub until: Option<usize>,
    pub lit_at: Vec<usize>,
    /// The name of the method or attribute that it shows, by which a search marks it.
    pub member: Option<String>,
}

impl Card {
    pub(crate) fn new(kind: Kind, caption: &str, name: &str, step: usize) -> Self {
        Self {
            kind,
            caption: caption.into(),
            name: name.into(),
            qualifier: None,
            step,
            parts: Vec::new(),
            is_stand_in: false,
        }
    }

    pub fn whole_name(&self) -> String {
        self.qualifier.iter().fold(self.name.clone(), |name, qualifier| name + " " + qualifier)
    }

    pub(crate) fn add_part(&mut self, heading: &str, rows: Vec<Row>, limit: usize) {
        if !rows.is_empty() {
            self.parts.push(Part { heading: heading.into(), versions: vec![(0, rows)], limit });
        }
    }

    /// Adds a part whose rows are all replaced from time to time. Each version keeps only `limit` rows,
    /// since there may be one for every step.
    pub(crate) fn add_changing_part(
        &mut self,
        heading: &str,
        versions: Vec<(usize, Vec<Row>)>,
        limit: usize,
    ) {
        if versions.iter().any(|(_, rows)| !rows.is_empty()) {
            let versions =
                versions.iter().map(|(start, rows)| (*start, limited(rows, limit, None))).collect();
            self.parts.push(Part { heading: heading.into(), versions, limit: usize::MAX });
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, &Cell)> {
        let versions = self.parts.iter().flat_map(|part| &part.versions);
        versions.flat_map(|(start, rows)| rows.iter().flat_map(Row::cells).map(|cell| (*start, cell)))
    }
}

impl Part {
    /// The rows that are there at `step`.
    pub fn rows_at(&self, step: usize) -> impl Iterator<Item = &Row> {
        let current = self.versions.iter().rfind(|(start, _)| *start <= step);
        current.into_iter().flat_map(|(_, rows)| rows).filter(move |row| row.main.is_shown(step))
    }
}

impl From<Cell> for Row {
    fn from(main: Cell) -> Self {
        Self { main, remarks: Vec::new() }
    }
}

impl Row {
    pub(crate) fn plain(text: impl Into<String>, step: usize) -> Self {
        Cell::new(text, LineStyle::Plain, step).into()
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        [&self.main].into_iter().chain(&self.remarks)
    }

    /// When there is not room for all rows, the lowest of these stay: what was searched for, problems,
    /// what is lit, then a type's own members, and among equals those that were passed over.
    fn rank(&self, member: Option<&str>) -> [bool; 6] {
        let lacks = |style| self.cells().all(|cell| cell.style != style);
        [
            member.is_none() || self.main.member.as_deref() != member,
            lacks(LineStyle::Problem),
            self.cells().all(|cell| cell.lit_at.is_empty()),
            lacks(LineStyle::Plain),
            lacks(LineStyle::Struck),
            lacks(LineStyle::Faint),
        ]
    }
}

impl Cell {
    pub(crate) fn new(text: impl Into<String>, style: LineStyle, step: usize) -> Self {
        Self { text: text.into(), style, step, until: None, lit_at: Vec::new(), member: None }
    }

    /// Makes it disappear at `step`, if there is one.
    pub(crate) fn until(self, step: impl Into<Option<usize>>) -> Self {
        Self { until: step.into(), ..self }
    }

    /// Marks it, and lights its node, at each of `steps`.
    pub(crate) fn lit_at(self, steps: impl IntoIterator<Item = usize>) -> Self {
        Self { lit_at: steps.into_iter().collect(), ..self }
    }

    pub(crate) fn of_member(self, name: &str) -> Self {
        Self { member: Some(bare_name(name).into()), ..self }
    }

    pub fn is_shown(&self, step: usize) -> bool {
        (self.step..self.until.unwrap_or(usize::MAX)).contains(&step)
    }
}

/// A member's name without its sigil and twigil, which an attribute shares with its accessor.
pub fn bare_name(name: &str) -> &str {
    Some(name.trim_start_matches(['$', '@', '%', '&', '!', '.']))
        .filter(|bare| !bare.is_empty())
        .unwrap_or(name)
}

/// At most `limit` of `rows`, the last saying how many more there are. Those of `member` are the last to go.
pub fn limited(rows: &[Row], limit: usize, member: Option<&str>) -> Vec<Row> {
    if rows.len() <= limit {
        return rows.to_vec();
    }
    let mut by_rank: Vec<usize> = (0..rows.len()).collect();
    by_rank.sort_by_key(|&index| rows[index].rank(member));
    let (kept, dropped) = by_rank.split_at_mut(limit - 1);
    kept.sort_unstable();
    // The count is true only once all of them are there.
    let step = dropped.iter().map(|&index| rows[index].main.step).max().unwrap_or(0);
    let more = Cell::new(format!("and {} more", dropped.len()), LineStyle::Faint, step);
    kept.iter().map(|&index| rows[index].clone()).chain([more.into()]).collect()
}
