//! Draws a step of a framed sketch: as elements for a page, as a file, and in words.

mod element;
mod export;
mod legend;
mod outline;
mod picture;
mod sheet;
mod target;

pub use element::Element;
pub use legend::LegendItem;
pub use outline::{Outline, OutlineItem};
pub use target::Area;

use crate::{Arrow, Drawing, Edge, Item, Lead, Look, Shape, Sketch};

/// The styles of everything that [`Scene::draw`] and [`Scene::legend`] return. All of its class names
/// start with `qd-`. An ancestor with the class `qd-dark` selects the dark colours.
pub const STYLESHEET: &str = include_str!("diagram.css");

/// What is on the screen. Every format is written from this, so that they all show the same.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub sketch: &'a Sketch,
    /// What a [`Framer`](crate::Framer) gave for the sketch and the look.
    pub drawing: &'a Drawing,
    pub look: &'a Look,
}

impl<'a> Scene<'a> {
    /// The shapes that are there at the step, each with its position among all.
    pub fn shapes(self) -> impl Iterator<Item = (usize, &'a Shape)> {
        self.drawing.shapes.iter().enumerate().filter(move |(_, shape)| shape.step <= self.look.step)
    }

    fn arrows(self) -> impl Iterator<Item = (&'a Arrow, &'a Edge)> {
        let arrows = self.drawing.arrows.iter().map(move |arrow| (arrow, &self.sketch.edges[arrow.edge]));
        arrows.filter(move |(_, edge)| edge.is_shown(self.look.step))
    }

    /// The sentences that go with the picture: why it is empty, or what it leaves out.
    pub fn notes(self) -> impl Iterator<Item = &'a String> {
        self.sketch.notes.iter().chain(&self.drawing.note)
    }

    /// Whether `shape` draws `node`, or stands for it because it is not drawn.
    fn shows(self, shape: &Shape, node: usize) -> bool {
        let (sketch, head) = (self.sketch, self.sketch.nodes[node].head);
        match shape.item {
            Item::Node(own) => own == node || (own == head && shape.form == crate::Form::Counts),
            Item::Group(_) if shape.form == crate::Form::Open => false,
            Item::Group(group) => {
                sketch.groups_around(sketch.nodes[node].group).any(|around| around == group)
            }
        }
    }

    /// The answer's nodes, if any of them is in the picture. All else then fades.
    fn path(self) -> Option<&'a [usize]> {
        let path = self.look.path(self.sketch);
        self.shapes().any(|(_, shape)| path.iter().any(|&node| self.shows(shape, node))).then_some(path)
    }

    /// The step, unless the picture is of a whole run that went well.
    fn lit_step(self) -> Option<&'a crate::Step> {
        let is_event = matches!(self.look.lead, Lead::Step | Lead::Answer)
            || Lead::at(self.sketch, self.look.step) == Lead::Step;
        self.sketch.step(self.look.step).filter(|step| is_event || step.failed)
    }

    /// Whether the answer or else the step concerns `shape`. A table of members is not lit as a whole.
    pub fn is_lit(self, shape: &Shape) -> bool {
        let nodes = self.path().or(self.lit_step().map(|step| &step.nodes[..])).unwrap_or_default();
        self.drawing.level != crate::Level::Members && nodes.iter().any(|&node| self.shows(shape, node))
    }

    pub fn is_selected(self, shape: &Shape) -> bool {
        self.look.selected_nodes(self.sketch).iter().any(|&node| self.shows(shape, node))
    }

    fn has_failed(self, shape: &Shape) -> bool {
        match shape.item {
            Item::Node(node) => self.sketch.nodes[node].has_failed(self.look.step),
            Item::Group(_) => {
                let mut nodes = self.sketch.nodes.iter().enumerate();
                nodes.any(|(index, node)| node.has_failed(self.look.step) && self.shows(shape, index))
            }
        }
    }

    fn is_edge_lit(self, arrow: &Arrow, edge: &Edge) -> bool {
        match self.path() {
            Some(path) => path.contains(&edge.from) && path.contains(&edge.to),
            None => self.lit_step().is_some_and(|step| step.edges.contains(&arrow.edge)),
        }
    }

    /// In full, as a tooltip gives it.
    fn name_of(self, shape: &Shape) -> String {
        match shape.item {
            Item::Node(node) => self.sketch.nodes[node].card.whole_name(),
            Item::Group(group) => self.sketch.groups[group].name.clone(),
        }
    }
}
