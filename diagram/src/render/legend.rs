//! Samples of the shapes and arrows in a diagram.

use super::element::Element;
use super::picture::arrow;
use crate::geometry::outline;
use crate::{Drawing, Kind, Point, Relation};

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

impl Drawing {
    /// The kinds and relations that this diagram uses.
    pub fn legend(&self) -> Vec<LegendItem> {
        let mut items = self.legend_of_kinds();
        items.extend(distinct(self.edges.iter().map(|edge| edge.relation)).map(relation_item));
        items
    }

    pub(super) fn legend_of_kinds(&self) -> Vec<LegendItem> {
        distinct(self.nodes.iter().map(|node| node.kind)).map(kind_item).collect()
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
    let shape = Element::path("qd-shape", outline(kind, 2.0 * SAMPLE_WIDTH - 4.0, 2.0 * SAMPLE_HEIGHT - 4.0));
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
