//! Sets a card's text on a shape. A shape is sized for the last step, so that it never grows.

use super::names::told_apart;
use crate::geometry::{
    CELL_COLUMNS, NAME_FONT, ROW_HEIGHT, SIDE_PADDING, TAB_HEIGHT, columns_in, text_width,
};
use crate::sketch::card::{Card, Cell, Part, Row, STAND_IN, limited};
use crate::text::shortened;
use crate::{Form, Item, Kind, Line, LineStyle, Point, Shape, Size};

const OPEN_NAME_COLUMNS: usize = 34;
const ROW_COLUMNS: usize = 48;
const COLUMN_GAP: f32 = 14.0;
const STACKED_INDENT: f32 = 14.0;

/// How a closed shape is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Name,
    /// With a shorter name, and no caption but a stand-in's.
    Tight,
}

impl Detail {
    pub fn columns(self) -> usize {
        if self == Self::Tight { 18 } else { 28 }
    }
}

/// Lines from the top down.
pub struct Lettering {
    kind: Kind,
    pub lines: Vec<Line>,
    pub baseline: f32,
    /// How many of the first lines are centered.
    centered: usize,
}

impl Lettering {
    pub fn new(kind: Kind, caption: Option<&str>, name: &str) -> Self {
        let baseline = if kind == Kind::Group { TAB_HEIGHT + 2.0 } else { 3.0 };
        let mut lettering = Self { kind, lines: Vec::new(), baseline, centered: 0 };
        if let Some(caption) = caption {
            lettering.center(shortened(caption, CELL_COLUMNS), LineStyle::Caption);
        }
        lettering.baseline += 2.0;
        lettering.center(name.to_owned(), LineStyle::Name);
        lettering
    }

    pub fn center(&mut self, text: String, style: LineStyle) {
        self.baseline += ROW_HEIGHT;
        self.lines.push(Line::new(text, style, SIDE_PADDING, self.baseline));
        self.centered += 1;
    }

    pub fn aligned_left(self) -> Self {
        Self { centered: 0, ..self }
    }

    /// Makes it as tall as one whose last line is at `baseline`, with its text in the middle.
    pub fn lowered_to(mut self, baseline: f32) -> Self {
        self.lines.iter_mut().for_each(|line| line.offset.y += (baseline - self.baseline) / 2.0);
        Self { baseline, ..self }
    }

    pub fn place(&mut self, cell: &Cell, text: String, x: f32) {
        let Cell { step, until, lit_at, member, .. } = cell.clone();
        self.lines.push(Line {
            step,
            until,
            lit_at,
            member,
            ..Line::new(text, cell.style, x, self.baseline)
        });
    }

    pub fn heading(&mut self, text: &str, step: usize) {
        self.baseline += ROW_HEIGHT + 4.0;
        self.place(&Cell::new("", LineStyle::Heading, step), shortened(text, CELL_COLUMNS), SIDE_PADDING);
    }

    pub fn width(&self) -> f32 {
        (self.lines.iter().map(Line::right).fold(0.0, f32::max) + SIDE_PADDING).ceil()
    }

    pub fn finish(mut self, item: Item, form: Form, step: usize, least_width: f32) -> Shape {
        let width = self.width().max(least_width);
        self.lines[..self.centered].iter_mut().for_each(|line| line.offset.x = (width - line.width) / 2.0);
        let size = Size { width, height: self.baseline + if form == Form::Open { 13.0 } else { 10.0 } };
        Shape { item, kind: self.kind, form, step, position: Point::default(), size, lines: self.lines }
    }

    /// Remarks go beside their facts, or under them if the shape would be wider than `widest`.
    fn add_part(&mut self, part: &Part, most_rows: usize, member: Option<&str>, widest: f32) {
        let starts =
            part.versions.iter().flat_map(|(start, rows)| rows.iter().map(|row| row.main.step.max(*start)));
        let Some(first_step) = starts.min() else { return };
        self.heading(&part.heading, first_step);

        let limit = columns_in(widest - 2.0 * SIDE_PADDING - STACKED_INDENT).clamp(12, ROW_COLUMNS);
        let width_of = |cell: &Cell| Line::new(shortened(&cell.text, limit), cell.style, 0.0, 0.0).width;
        let versions = part
            .versions
            .iter()
            .map(|(start, rows)| (*start, limited(rows, part.limit.min(most_rows), member)));
        let versions: Vec<(usize, Vec<Row>)> = versions.collect();
        let remarked = || versions.iter().flat_map(|(_, rows)| rows).filter(|row| !row.remarks.is_empty());
        let beside =
            SIDE_PADDING + remarked().map(|row| width_of(&row.main)).fold(0.0, f32::max) + COLUMN_GAP;
        let remark_width = remarked().flat_map(|row| &row.remarks).map(width_of).fold(0.0, f32::max);
        let is_stacked = beside + remark_width + SIDE_PADDING > widest;
        let remark_left = if is_stacked { SIDE_PADDING + STACKED_INDENT } else { beside };

        let (top, mut bottom) = (self.baseline, self.baseline);
        for (index, (start, rows)) in versions.iter().enumerate() {
            let first_line = self.lines.len();
            self.baseline = top;
            for row in rows {
                self.baseline += ROW_HEIGHT;
                self.place(&row.main, shortened(&row.main.text, limit), SIDE_PADDING);
                for (index, remark) in row.remarks.iter().enumerate() {
                    let follows =
                        |before: usize| row.remarks[before].until.is_none_or(|until| until > remark.step);
                    if index.checked_sub(1).map_or(is_stacked, follows) {
                        self.baseline += ROW_HEIGHT;
                    }
                    self.place(remark, shortened(&remark.text, limit), remark_left);
                }
            }
            bottom = bottom.max(self.baseline);
            let end = versions.get(index + 1).map(|&(next_start, _)| next_start);
            for line in &mut self.lines[first_line..] {
                (line.step, line.until) = (line.step.max(*start), line.until.into_iter().chain(end).min());
            }
        }
        self.baseline = bottom;
    }
}

/// The names for open cards, none of which may be wider than `widest`.
pub fn open_names(names: &[String], widest: f32) -> Vec<String> {
    let limit = ((widest - 2.0 * SIDE_PADDING) / text_width(1, NAME_FONT)) as usize;
    told_apart(&names.iter().map(String::as_str).collect::<Vec<_>>(), limit.clamp(12, OPEN_NAME_COLUMNS))
}

pub fn open(
    node: usize,
    card: &Card,
    name: &str,
    most_rows: usize,
    member: Option<&str>,
    widest: f32,
) -> Shape {
    let mut lettering = Lettering::new(card.kind, Some(&card.caption), name);
    card.parts.iter().for_each(|part| lettering.add_part(part, most_rows, member, widest));
    lettering.finish(Item::Node(node), Form::Open, card.step, 96.0)
}

/// Its caption, name and qualifier, to which more can be added.
pub fn titled(card: &Card, name: &str, qualifier: &str, detail: Detail) -> Lettering {
    let caption = match detail {
        Detail::Name => card.caption.split(" · line ").next(),
        // A stand-in must not pass for the real type, however little room there is.
        Detail::Tight => card.is_stand_in.then_some(STAND_IN),
    };
    let mut lettering = Lettering::new(card.kind, caption, name);
    if !qualifier.is_empty() {
        lettering.center(qualifier.to_owned(), LineStyle::Plain);
    }
    lettering
}

pub fn closed(node: usize, card: &Card, name: &str, qualifier: &str, detail: Detail) -> Shape {
    titled(card, name, qualifier, detail).finish(Item::Node(node), Form::Name, card.step, 64.0)
}
