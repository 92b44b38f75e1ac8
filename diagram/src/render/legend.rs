//! Samples of the shapes and arrows in a diagram.

use super::Scene;
use super::element::Element;
use super::picture::arrow;
use crate::geometry::outline;
use crate::{Kind, Level, LineStyle, Point, Relation};

pub(super) const SAMPLE_WIDTH: f32 = 36.0;
pub(super) const SAMPLE_HEIGHT: f32 = 20.0;

/// One shape or arrow, and what it means.
#[derive(Clone, Debug, PartialEq)]
pub struct LegendItem {
    /// A small `<svg>`, with its size set.
    pub sample: Element,
    pub name: &'static str,
    pub explanation: &'static str,
}

impl Scene<'_> {
    /// The kinds and relations that the view uses, drawn now or not.
    pub fn legend(self) -> Vec<LegendItem> {
        let nodes = self.sketch.nodes.iter().filter(|node| !node.is_aside).map(|node| node.card.kind);
        let kinds = distinct(nodes.chain(self.drawing.shapes.iter().map(|shape| shape.kind))).map(kind_item);
        let edges = self.sketch.edges.iter().filter(|_| self.drawing.level != Level::Members);
        kinds.chain(distinct(edges.map(|edge| edge.relation)).map(relation_item)).collect()
    }

    /// The kinds in the drawing.
    pub(super) fn legend_of_kinds(self) -> Vec<LegendItem> {
        let shapes = &self.drawing.shapes;
        let sampled = shapes.iter().flat_map(|shape| &shape.lines).filter_map(|line| match line.style {
            LineStyle::Shape(kind) => Some(kind),
            _ => None,
        });
        distinct(shapes.iter().map(|shape| shape.kind).chain(sampled)).map(kind_item).collect()
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let mut sorted = Vec::new();
    for item in items {
        if let Err(position) = sorted.binary_search(&item) {
            sorted.insert(position, item);
        }
    }
    sorted.into_iter()
}

fn kind_item(kind: Kind) -> LegendItem {
    let shape =
        Element::path("qd-swatch", outline(kind, 2.0 * SAMPLE_WIDTH - 4.0, 2.0 * SAMPLE_HEIGHT - 4.0));
    let drawing = Element::group(&format!("qd-sample qd-{}", kind.name()))
        .with("transform", "translate(1 1) scale(0.5)")
        .with_children([shape]);
    LegendItem { sample: sample(drawing), name: kind.name(), explanation: kind.explanation() }
}

fn relation_item(relation: Relation) -> LegendItem {
    let points = [1.0, SAMPLE_WIDTH - 1.0].map(|x| Point { x, y: SAMPLE_HEIGHT / 2.0 });
    let sample = sample(arrow(relation, &points, ""));
    LegendItem { sample, name: relation.label(), explanation: relation.explanation() }
}

fn sample(drawing: Element) -> Element {
    let svg = Element::new("svg").with("width", SAMPLE_WIDTH).with("height", SAMPLE_HEIGHT);
    svg.with("aria-hidden", "true").with_children([drawing])
}
