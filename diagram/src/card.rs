//! The text of a node, and the size that it needs.

use crate::geometry::{SIDE_PADDING, TAB_HEIGHT, font_size, text_width};
use crate::sorting::sort_by_key;
use crate::text::{columns, printable, shortened};
use crate::{Inspection, Kind, Line, LineStyle, Node, Point};

const NAME_COLUMNS: usize = 34;
pub const CELL_COLUMNS: usize = 38;
const NARROWEST: f32 = 96.0;
const ROW_HEIGHT: f32 = 16.0;
const COLUMN_GAP: f32 = 14.0;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub style: LineStyle,
    pub step: usize,
    pub until: Option<usize>,
    pub lit_at: Vec<usize>,
}

impl Cell {
    pub fn new(text: impl Into<String>, style: LineStyle, step: usize) -> Self {
        Self { text: text.into(), style, step, until: None, lit_at: Vec::new() }
    }

    /// Makes it disappear at `step`, if there is one.
    pub fn until(self, step: impl Into<Option<usize>>) -> Self {
        Self { until: step.into(), ..self }
    }

    /// Marks it, and lights its node, at each of `steps`.
    pub fn lit_at(self, steps: impl IntoIterator<Item = usize>) -> Self {
        Self { lit_at: steps.into_iter().collect(), ..self }
    }

    fn is_gone_before(&self, next: &Self) -> bool {
        self.until.is_some_and(|until| until <= next.step)
    }
}

/// A fact, with remarks in a second column, one under another. A remark takes the place of the
/// one before if that has disappeared by then, so a value that changes needs only one line.
#[derive(Clone)]
pub struct Row {
    pub main: Cell,
    pub remarks: Vec<Cell>,
}

impl From<Cell> for Row {
    fn from(main: Cell) -> Self {
        Self { main, remarks: Vec::new() }
    }
}

impl Row {
    pub fn plain(text: impl Into<String>, step: usize) -> Self {
        Cell::new(text, LineStyle::Plain, step).into()
    }

    /// When there is not room for all rows, the lowest of these stay: problems, what is lit, then a type's
    /// own members, and among equals those that were passed over.
    fn rank(&self) -> [bool; 5] {
        let cells = || self.remarks.iter().chain([&self.main]);
        let lacks = |style| cells().all(|cell| cell.style != style);
        let is_unlit = cells().all(|cell| cell.lit_at.is_empty());
        [
            lacks(LineStyle::Problem),
            is_unlit,
            lacks(LineStyle::Plain),
            lacks(LineStyle::Struck),
            lacks(LineStyle::Faint),
        ]
    }
}

/// Sized for the last step, so that a node never grows or moves.
pub struct Card {
    pub kind: Kind,
    lines: Vec<Line>,
    baseline: f32,
}

impl Card {
    pub fn new(kind: Kind, caption: &str, name: &str, step: usize) -> Self {
        let baseline = if kind == Kind::Group { 18.0 + TAB_HEIGHT } else { 19.0 };
        let mut card = Self { kind, lines: Vec::new(), baseline };
        card.place(&Cell::new(caption, LineStyle::Caption, step), SIDE_PADDING);
        card.baseline += 18.0;
        card.place(&Cell::new(name, LineStyle::Name, step), SIDE_PADDING);
        card
    }

    /// Adds at most `limit` of `rows` under a heading, the last saying how many more there are.
    pub fn add_part(&mut self, heading: &str, rows: Vec<Row>, limit: usize) {
        self.add_changing_part(heading, vec![(0, rows)], limit);
    }

    /// Adds a part whose rows are all replaced from time to time. Each version comes with its first
    /// step, in order, and lasts until the next.
    pub fn add_changing_part(&mut self, heading: &str, versions: Vec<(usize, Vec<Row>)>, limit: usize) {
        let starts =
            versions.iter().flat_map(|(start, rows)| rows.iter().map(|row| row.main.step.max(*start)));
        let Some(first_step) = starts.min() else { return };
        self.baseline += ROW_HEIGHT + 4.0;
        self.place(&Cell::new(heading, LineStyle::Heading, first_step), SIDE_PADDING);

        let versions: Vec<_> =
            versions.into_iter().map(|(start, rows)| (start, limited(rows, limit))).collect();
        let remarked = versions.iter().flat_map(|(_, rows)| rows).filter(|row| !row.remarks.is_empty());
        let main_width = remarked.map(|row| measured(&row.main).1).fold(0.0, f32::max);
        let (top, mut bottom) = (self.baseline, self.baseline);
        for (index, (start, rows)) in versions.iter().enumerate() {
            let first_line = self.lines.len();
            self.baseline = top;
            rows.iter().for_each(|row| self.place_row(row, main_width));
            bottom = bottom.max(self.baseline);
            let end = versions.get(index + 1).map(|&(next_start, _)| next_start);
            for line in &mut self.lines[first_line..] {
                (line.step, line.until) = (line.step.max(*start), line.until.into_iter().chain(end).min());
            }
        }
        self.baseline = bottom;
    }

    fn place_row(&mut self, row: &Row, main_width: f32) {
        self.baseline += ROW_HEIGHT;
        self.place(&row.main, SIDE_PADDING);
        for (index, remark) in row.remarks.iter().enumerate() {
            if index > 0 && !row.remarks[index - 1].is_gone_before(remark) {
                self.baseline += ROW_HEIGHT;
            }
            self.place(remark, SIDE_PADDING + main_width + COLUMN_GAP);
        }
    }

    fn place(&mut self, cell: &Cell, x: f32) {
        let (text, width) = measured(cell);
        let offset = Point { x, y: self.baseline };
        let (style, step, until, lit_at) = (cell.style, cell.step, cell.until, cell.lit_at.clone());
        let whole = Some(printable(&cell.text)).filter(|whole| *whole != text);
        self.lines.push(Line { text, whole, style, step, until, lit_at, offset, width });
    }

    /// A node that appears at the card's own step, and has no place yet.
    pub fn into_node(mut self, inspection: Inspection) -> Node {
        let widest = self.lines.iter().map(|line| line.offset.x + line.width).fold(0.0, f32::max);
        let width = (widest + SIDE_PADDING).max(NARROWEST).ceil();
        // The caption and the name.
        for line in &mut self.lines[..2] {
            line.offset.x = (width - line.width) / 2.0;
        }
        Node {
            kind: self.kind,
            builtin: false,
            step: self.lines[0].step,
            failed_at: None,
            position: Point::default(),
            width,
            height: self.baseline + 13.0,
            lines: self.lines,
            inspection,
        }
    }
}

fn measured(cell: &Cell) -> (String, f32) {
    let text = shortened(&cell.text, if cell.style == LineStyle::Name { NAME_COLUMNS } else { CELL_COLUMNS });
    let width = text_width(columns(&text), font_size(cell.style));
    (text, width)
}

fn limited(rows: Vec<Row>, limit: usize) -> Vec<Row> {
    if rows.len() <= limit {
        return rows;
    }
    let mut by_rank: Vec<([bool; 5], usize)> = rows.iter().map(Row::rank).zip(0..).collect();
    sort_by_key(&mut by_rank, |&each| each);
    let (kept, dropped) = by_rank.split_at(limit - 1);
    // The count is true only once all of them are there.
    let step = dropped.iter().map(|&(_, index)| rows[index].main.step).max().unwrap_or(0);
    let more = Cell::new(format!("and {} more", dropped.len()), LineStyle::Faint, step);

    let is_kept = |index: usize| kept.iter().any(|&(_, kept)| kept == index);
    let rows = rows.into_iter().enumerate().filter_map(|(index, row)| is_kept(index).then_some(row));
    rows.chain([more.into()]).collect()
}
