//! Shapes that edges connect, as blocks and hops.
//!
//! Labels are blocks in rows of their own, and edges of one relation that meet at a shape run through one label.

use super::layers::Layers;
use super::rows::{self, Rows};
use super::{Block, Hop, Wire, routes};
use crate::geometry::{SMALL_FONT, label_size, text_width};
use crate::text::columns;
use crate::{Arrow, Drawing, Point, Relation, Shape, Size};

pub struct Part {
    /// The shapes, and then the labels.
    blocks: Vec<Block>,
    hops: Vec<Hop>,
    ways: Vec<Way>,
    layers: Layers,
    least_gap: f32,
    least_size: Size,
}

/// An arrow that has no route yet.
struct Way {
    arrow: Arrow,
    label: Option<usize>,
    hops: Vec<usize>,
}

impl Part {
    /// `members` are positions in `shapes`, in order. Without labels, rows wider than `width` wrap.
    pub fn new(
        members: Vec<usize>,
        shapes: &[Shape],
        wires: &[Wire],
        points_upward: bool,
        width: f32,
    ) -> Self {
        let block = |&shape: &usize| Block { size: shapes[shape].size, shape: Some(shape) };
        let mut blocks: Vec<Block> = members.iter().map(block).collect();
        let (mut hops, mut ways) = (Vec::new(), Vec::new());
        let mut labels: Vec<&Wire> = Vec::new();
        for wire in wires {
            let (Ok(from), Ok(to)) = (members.binary_search(&wire.from), members.binary_search(&wire.to))
            else {
                continue;
            };
            let label_widths: Vec<f32> =
                wire.label.iter().map(|line| text_width(columns(line), SMALL_FONT)).collect();
            let label = (!wire.label.is_empty()).then(|| {
                let shared = labels.iter().position(|other| share_a_label(wire, other));
                members.len()
                    + shared.unwrap_or_else(|| {
                        blocks.push(Block { size: label_size(&label_widths), shape: None });
                        labels.push(wire);
                        labels.len() - 1
                    })
            });
            let weight = if matches!(wire.relation, Relation::Does | Relation::Given) { 1 } else { 2 };
            let stops: Vec<usize> = [from].into_iter().chain(label).chain([to]).collect();
            let own_hops = stops.windows(2).map(|ends| {
                let bundle = label.is_none().then_some(wire.relation);
                let hop = Hop { from: ends[0], to: ends[1], weight, bundle };
                hops.iter().position(|other| *other == hop).unwrap_or_else(|| {
                    hops.push(hop);
                    hops.len() - 1
                })
            });
            let (label_center, points) = Default::default();
            let arrow =
                Arrow { edge: wire.edge, from: wire.from, to: wire.to, label_widths, label_center, points };
            ways.push(Way { arrow, label, hops: own_hops.collect() });
        }

        let is_bare = hops.iter().any(|hop| hop.bundle.is_some());
        let layers = Layers::new(&blocks, &hops, points_upward, if is_bare { width } else { f32::MAX });
        let least_gap = if is_bare { 26.0 } else { 15.0 };
        let heights = layers.row_heights();
        let height = heights.iter().sum::<f32>() + least_gap * (heights.len() - 1) as f32;
        let least_size = Size { width: layers.least_width(), height };
        Self { blocks, hops, ways, layers, least_gap, least_size }
    }

    pub fn is_lone(&self) -> bool {
        self.hops.is_empty()
    }

    pub fn least_size(&self) -> Size {
        self.least_size
    }

    /// Its rows in the best order, and the size that it takes with room to spare.
    pub fn in_order(&self) -> (Rows, Size) {
        let rows = rows::in_order(&self.layers, &self.blocks, &self.hops);
        let spare: f32 = routes::spare_gaps(&self.layers, &rows).iter().sum();
        let size = Size { width: self.layers.width_of(&rows), height: self.least_size.height + spare };
        (rows, size)
    }

    /// Sets the positions of its shapes in `drawing`, and adds its arrows.
    pub fn place(&self, mut rows: Rows, size: Size, corner: Point, drawing: &mut Drawing) {
        let spare = routes::spare_gaps(&self.layers, &rows);
        let ease = (size.height - self.least_size.height) / spare.iter().sum::<f32>().max(1.0);
        let gaps: Vec<f32> = spare.iter().map(|spare| self.least_gap + spare * ease).collect();
        self.layers.squeeze(&mut rows, size.width);

        let placed = routes::place(&self.layers, &self.blocks, &self.hops, &rows, &gaps, &drawing.shapes);
        let moved = |point: Point| Point { x: point.x + corner.x, y: point.y + corner.y };
        for (block, &position) in self.blocks.iter().zip(&placed.corners) {
            if let Some(shape) = block.shape {
                drawing.shapes[shape].position = moved(position);
            }
        }
        for Way { arrow, label, hops } in &self.ways {
            let mut arrow = arrow.clone();
            if let Some(label) = *label {
                let (corner, center) = (moved(placed.corners[label]), self.blocks[label].size.center());
                arrow.label_center = Point { x: corner.x + center.x, y: corner.y + center.y };
            }
            arrow.points = hops.iter().flat_map(|&hop| &placed.routes[hop]).copied().map(moved).collect();
            arrow.points.dedup();
            drawing.arrows.push(arrow);
        }
    }
}

/// Edges may share a label only if they also share an end, or it would be unclear what joins what.
fn share_a_label(one: &Wire, other: &Wire) -> bool {
    use Relation::{Asks, Composes, Holds, PointsTo};
    let shared_end = |wire: &Wire| {
        if matches!(wire.relation, Composes | Holds | Asks | PointsTo) { wire.from } else { wire.to }
    };
    (one.relation, one.label) == (other.relation, other.label) && shared_end(one) == shared_end(other)
}
