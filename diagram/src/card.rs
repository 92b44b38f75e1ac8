//! The text of a node, and the size that it needs.

use crate::geometry::{SIDE_PADDING, TAB_HEIGHT, font_size, text_width};
use crate::text::{columns, shortened};
use crate::{Kind, Line, LineStyle, Point};

const NAME_COLUMNS: usize = 34;
const CELL_COLUMNS: usize = 38;
const NARROWEST: f32 = 96.0;
const ROW_HEIGHT: f32 = 16.0;
const COLUMN_GAP: f32 = 14.0;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub style: LineStyle,
    pub step: usize,
}

impl Cell {
    pub fn new(text: impl Into<String>, style: LineStyle, step: usize) -> Self {
        Self { text: text.into(), style, step }
    }
}

/// A fact, with remarks in a second column, one under another.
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
    /// When there is not room for all rows, the lowest of these stay: problems, then a type's own
    /// members, and among equals those that were passed over.
    fn rank(&self) -> [bool; 3] {
        let has = |style| self.remarks.iter().chain([&self.main]).any(|cell| cell.style == style);
        [LineStyle::Problem, LineStyle::Plain, LineStyle::Faint].map(|style| !has(style))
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
        let Some(first_step) = rows.iter().map(|row| row.main.step).min() else { return };
        self.baseline += ROW_HEIGHT + 4.0;
        self.place(&Cell::new(heading, LineStyle::Heading, first_step), SIDE_PADDING);

        let rows = limited(rows, limit);
        let remarked = rows.iter().filter(|row| !row.remarks.is_empty());
        let main_width = remarked.map(|row| measured(&row.main).1).fold(0.0, f32::max);
        for row in rows {
            self.baseline += ROW_HEIGHT;
            self.place(&row.main, SIDE_PADDING);
            for (index, remark) in row.remarks.iter().enumerate() {
                self.baseline += if index == 0 { 0.0 } else { ROW_HEIGHT };
                self.place(remark, SIDE_PADDING + main_width + COLUMN_GAP);
            }
        }
    }

    fn place(&mut self, cell: &Cell, x: f32) {
        let (text, width) = measured(cell);
        let offset = Point { x, y: self.baseline };
        self.lines.push(Line { text, style: cell.style, step: cell.step, offset, width });
    }

    /// Its lines, width and height.
    pub fn finish(mut self) -> (Vec<Line>, f32, f32) {
        let widest = self.lines.iter().map(|line| line.offset.x + line.width).fold(0.0, f32::max);
        let width = (widest + SIDE_PADDING).max(NARROWEST).ceil();
        // The caption and the name.
        for line in &mut self.lines[..2] {
            line.offset.x = (width - line.width) / 2.0;
        }
        (self.lines, width, self.baseline + 13.0)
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
    let mut by_rank: Vec<([bool; 3], usize)> = rows.iter().map(Row::rank).zip(0..).collect();
    by_rank.sort_unstable();
    let (kept, dropped) = by_rank.split_at(limit - 1);
    // The count is true only once all of them are there.
    let step = dropped.iter().map(|&(_, index)| rows[index].main.step).max().unwrap_or(0);
    let more = Cell::new(format!("and {} more", dropped.len()), LineStyle::Faint, step);

    let is_kept = |index: usize| kept.iter().any(|&(_, kept)| kept == index);
    let rows = rows.into_iter().enumerate().filter_map(|(index, row)| is_kept(index).then_some(row));
    rows.chain([more.into()]).collect()
}
