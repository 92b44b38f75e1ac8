//! Gives nodes their places and edges their routes, once for all steps.
//!
//! Each connected part is laid out in rows, and the parts are packed on shelves. Labels are boxes in
//! rows of their own, and edges of one relation that meet at a node run through one label.

mod layers;
mod routes;
mod rows;

use crate::geometry::label_size;
use crate::{Drawing, Edge, Node, Point, Relation};

const MARGIN: f32 = 24.0;
const PART_GAP: f32 = 44.0;
/// The width over the height that packing aims for, and the width that it fills first.
const ASPECT: f32 = 1.6;
const SHORTEST_SHELF: f32 = 900.0;

/// A node or a label.
struct Block {
    width: f32,
    height: f32,
    node: Option<usize>,
}

/// Half of an edge: from its node to its label, or from its label to its other node.
#[derive(Clone, Copy, PartialEq)]
struct Hop {
    from: usize,
    to: usize,
    /// How much it matters that it is short and straight.
    weight: u8,
}

impl Hop {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Nodes and edges that are connected.
struct Part {
    nodes: Vec<usize>,
    edges: Vec<usize>,
    width: f32,
    height: f32,
}

pub fn arrange(drawing: &mut Drawing) {
    let Drawing { nodes, edges, points_upward, flag_table, .. } = drawing;
    let mut parts = connected_parts(nodes.len(), edges);
    for part in &mut parts {
        arrange_part(part, nodes, edges, *points_upward);
    }

    let area: f32 = parts.iter().map(|part| (part.width + PART_GAP) * (part.height + PART_GAP)).sum();
    // A table takes the other half of the pane.
    let share = if flag_table.is_empty() { 1.0 } else { 0.5 };
    let wanted = (area * ASPECT * share).sqrt().max(SHORTEST_SHELF * share);
    let shelf_width = parts.iter().map(|part| part.width).fold(wanted, f32::max);
    let mut corner = Point { x: MARGIN, y: MARGIN };
    let (mut right, mut bottom) = (MARGIN, MARGIN);
    for part in &parts {
        if corner.x > MARGIN && corner.x + part.width > MARGIN + shelf_width + part.width / 2.0 {
            corner = Point { x: MARGIN, y: bottom + PART_GAP };
        }
        let shift = |point: &mut Point| *point = Point { x: point.x + corner.x, y: point.y + corner.y };
        part.nodes.iter().for_each(|&node| shift(&mut nodes[node].position));
        for &edge in &part.edges {
            shift(&mut edges[edge].label_center);
            edges[edge].points.iter_mut().for_each(shift);
        }
        (right, bottom) = (right.max(corner.x + part.width), bottom.max(corner.y + part.height));
        corner.x += part.width + PART_GAP;
    }
    (drawing.width, drawing.height) = (right + MARGIN, bottom + MARGIN);
}

fn connected_parts(node_count: usize, edges: &[Edge]) -> Vec<Part> {
    // Each node is named after the first node of its part.
    let mut first_of: Vec<usize> = (0..node_count).collect();
    for edge in edges {
        let (one, other) = (first_of[edge.from], first_of[edge.to]);
        first_of
            .iter_mut()
            .filter(|first| **first == one.max(other))
            .for_each(|first| *first = one.min(other));
    }
    let part = |first: usize| Part {
        nodes: (0..node_count).filter(|&node| first_of[node] == first).collect(),
        edges: (0..edges.len()).filter(|&edge| first_of[edges[edge].from] == first).collect(),
        width: 0.0,
        height: 0.0,
    };
    (0..node_count).filter(|&node| first_of[node] == node).map(part).collect()
}

fn arrange_part(part: &mut Part, nodes: &mut [Node], edges: &mut [Edge], points_upward: bool) {
    let node_block =
        |&node: &usize| Block { width: nodes[node].width, height: nodes[node].height, node: Some(node) };
    let mut blocks: Vec<Block> = part.nodes.iter().map(node_block).collect();
    let block_of = |node: usize| part.nodes.partition_point(|&other| other < node);

    let mut hops: Vec<Hop> = Vec::new();
    // For each edge: its label's block, and its two hops.
    let mut ways: Vec<(usize, [usize; 2])> = Vec::new();
    for &index in &part.edges {
        let edge = &edges[index];
        let shared = part.edges.iter().zip(&ways).find(|&(&other, _)| share_a_label(edge, &edges[other]));
        let label = shared.map(|(_, way)| way.0).unwrap_or_else(|| {
            let (width, height) = label_size(&edge.label_widths);
            blocks.push(Block { width, height, node: None });
            blocks.len() - 1
        });
        let weight = if matches!(edge.relation, Relation::Does | Relation::Given) { 1 } else { 2 };
        let halves = [(block_of(edge.from), label), (label, block_of(edge.to))].map(|(from, to)| {
            let hop = Hop { from, to, weight };
            hops.iter().position(|other| *other == hop).unwrap_or_else(|| {
                hops.push(hop);
                hops.len() - 1
            })
        });
        ways.push((label, halves));
    }

    let placed = routes::place(&blocks, &hops, &rows::in_rows(&blocks, &hops, points_upward), nodes);
    for (&node, corner) in part.nodes.iter().zip(&placed.corners) {
        nodes[node].position = *corner;
    }
    for (&edge, (label, [first, second])) in part.edges.iter().zip(ways) {
        let (corner, block) = (placed.corners[label], &blocks[label]);
        edges[edge].label_center =
            Point { x: corner.x + block.width / 2.0, y: corner.y + block.height / 2.0 };
        edges[edge].points = [&placed.routes[first][..], &placed.routes[second]].concat();
        edges[edge].points.dedup();
    }
    (part.width, part.height) = (placed.width, placed.height);
}

/// Edges may share a label only if they also share an end, or it would be unclear what joins what.
fn share_a_label(one: &Edge, other: &Edge) -> bool {
    let shared_end = |edge: &Edge| {
        if matches!(edge.relation, Relation::Composes | Relation::Holds | Relation::Asks | Relation::PointsTo)
        {
            edge.from
        } else {
            edge.to
        }
    };
    (one.relation, &one.label) == (other.relation, &other.label) && shared_end(one) == shared_end(other)
}
