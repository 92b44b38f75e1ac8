//! What a frame shows of a sketch, with sizes and places. It serves every step until the attention moves.

use crate::geometry::{font_size, text_width};
use crate::text::columns;
use crate::{Item, Kind, Relation};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub level: Level,
    /// Margins included. Its top left corner is at (0, 0).
    pub size: Size,
    /// An open group comes before what it holds.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    /// Text on no shape, such as the key to arrows that have no labels.
    pub lines: Vec<Line>,
    /// What was left out, in a sentence.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Every node, with its card open.
    #[default]
    Cards,
    /// Every node, by name. A few may be open.
    Names,
    /// Groups and counts in place of nodes.
    Index,
    /// One type and those around it.
    CloseUp,
    /// One type's table of members, which is read from the top like a page.
    Members,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

impl Size {
    /// A frame that is smaller than any picture needs is taken for the least, and the picture spills out of it.
    pub fn of_frame(width: f32, height: f32) -> Self {
        // Far beyond any screen, and small enough for an `f32` to hold a tenth of a pixel.
        const LARGEST: f32 = 20_000.0;
        Self { width: width.max(200.0), height: height.max(140.0) }.at_most(LARGEST)
    }

    fn at_most(self, side: f32) -> Self {
        Self { width: self.width.min(side), height: self.height.min(side) }
    }

    pub fn center(self) -> Point {
        Point { x: self.width / 2.0, y: self.height / 2.0 }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { width: self.width * factor, height: self.height * factor }
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// The largest scale at which this fits `frame`.
    pub fn scale_to_fit(self, frame: Self) -> f32 {
        (frame.width / self.width.max(1.0)).min(frame.height / self.height.max(1.0))
    }
}

/// A node or a group, as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub item: Item,
    pub kind: Kind,
    pub form: Form,
    /// The step at which it appears.
    pub step: usize,
    /// Its top left corner.
    pub position: Point,
    pub size: Size,
    /// One of them is its name.
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// With its card, or for a group with its items.
    Open,
    Name,
    /// Its name, and how many nodes it stands for.
    Counts,
}

/// One line of text on a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub style: LineStyle,
    /// The step at which it appears.
    pub step: usize,
    /// The step at which it disappears.
    pub until: Option<usize>,
    /// The steps at which it is marked.
    pub lit_at: Vec<usize>,
    /// The method or attribute that it shows.
    pub member: Option<String>,
    /// The start of its baseline, from the shape's top left corner.
    pub offset: Point,
    /// The room that it was given.
    pub width: f32,
}

impl Line {
    /// One that is always there.
    pub(crate) fn new(text: String, style: LineStyle, x: f32, y: f32) -> Self {
        let width = text_width(columns(&text), font_size(style));
        Self {
            text,
            style,
            step: 0,
            until: None,
            lit_at: Vec::new(),
            member: None,
            offset: Point { x, y },
            width,
        }
    }

    pub(crate) fn right(&self) -> f32 {
        self.offset.x + self.width
    }

    pub fn is_shown(&self, step: usize) -> bool {
        (self.step..self.until.unwrap_or(usize::MAX)).contains(&step)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Follows a sample of a shape, which is drawn before its offset.
    Shape(Kind),
    /// Follows a sample of an arrow.
    Arrow(Relation),
    /// No text, but a rule between two rows of a table.
    Rule,
}

/// An edge, as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub edge: usize,
    /// Positions among the shapes.
    pub from: usize,
    pub to: usize,
    /// The width of each line of its label. Empty if there was no room for labels.
    pub label_widths: Vec<f32>,
    /// Edges that run together share one label, with the same center.
    pub label_center: Point,
    /// Its route, from the outline of `from` to the outline of `to`.
    pub points: Vec<Point>,
}

impl Drawing {
    pub fn shape_of(&self, item: Item) -> Option<&Shape> {
        self.shapes.iter().find(|shape| shape.item == item)
    }

    pub fn draws(&self, node: usize) -> bool {
        self.shape_of(Item::Node(node)).is_some()
    }

    pub(crate) fn shift(&mut self, by: Point) {
        let shift = |point: &mut Point| *point = Point { x: point.x + by.x, y: point.y + by.y };
        self.shapes.iter_mut().for_each(|shape| shift(&mut shape.position));
        self.lines.iter_mut().for_each(|line| shift(&mut line.offset));
        for arrow in &mut self.arrows {
            arrow.points.iter_mut().chain([&mut arrow.label_center]).for_each(shift);
        }
    }

    /// Adds all of `other`, with its top left corner at `corner`, and grows to hold it.
    pub(crate) fn place(&mut self, mut other: Self, corner: Point) {
        other.shift(corner);
        let first = self.shapes.len();
        self.shapes.append(&mut other.shapes);
        self.lines.append(&mut other.lines);
        self.size.width = self.size.width.max(corner.x + other.size.width);
        self.size.height = self.size.height.max(corner.y + other.size.height);
        let moved = |arrow: Arrow| Arrow { from: arrow.from + first, to: arrow.to + first, ..arrow };
        self.arrows.extend(other.arrows.into_iter().map(moved));
    }
}

impl Shape {
    pub(crate) fn without_text(&self) -> Self {
        Self { lines: Vec::new(), ..*self }
    }

    pub fn name(&self) -> &str {
        self.lines.iter().find(|line| line.style == LineStyle::Name).map_or("", |line| &line.text)
    }
}
