//! The only use of the layout library: which row each block is in, and where along it.

use super::{Block, Hop};
use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};

const BLOCK_GAP: f32 = 24.0;

/// A place in a row. Rows are counted from the top.
#[derive(Clone, Copy)]
pub struct Slot {
    pub row: usize,
    pub x: f32,
}

pub struct Rows {
    /// The center of each block.
    pub blocks: Vec<Slot>,
    /// For each hop, from its start to its end, where it passes through the rows in between.
    pub crossings: Vec<Vec<Slot>>,
}

pub fn in_rows(blocks: &[Block], hops: &[Hop], points_upward: bool) -> Rows {
    layered(blocks, hops, points_upward).unwrap_or_else(|| in_a_staircase(blocks, hops))
}

fn layered(blocks: &[Block], hops: &[Hop], points_upward: bool) -> Option<Rows> {
    let mut graph: Graph<NodeLabel, EdgeLabel, GraphLabel> =
        Graph::new(GraphOptions { multigraph: true, compound: true, ..GraphOptions::default() });
    graph.set_graph(GraphLabel { nodesep: BLOCK_GAP.into(), edgesep: 14.0, ..GraphLabel::default() });
    for (index, block) in blocks.iter().enumerate() {
        let (width, height) = (block.width.into(), block.height.into());
        graph.set_node(index.to_string(), NodeLabel { width, height, ..NodeLabel::default() });
    }
    let ends = |hop: &Hop| {
        if points_upward { [hop.to, hop.from] } else { [hop.from, hop.to] }.map(|end| end.to_string())
    };
    for hop in hops {
        let [upper, lower] = ends(hop);
        graph.set_edge_with_label(
            upper,
            lower,
            EdgeLabel { weight: hop.weight.into(), ..EdgeLabel::default() },
        );
    }
    dugong::layout(&mut graph).ok()?;

    let center = |index: usize| {
        graph.node(&index.to_string()).and_then(|node| Some((node.x?, node.y?.round() as i64)))
    };
    let centers: Vec<(f64, i64)> = (0..blocks.len()).map(center).collect::<Option<_>>()?;
    let mut row_centers: Vec<i64> = centers.iter().map(|&(_, y)| y).collect();
    row_centers.sort_unstable();
    row_centers.dedup();
    // The library also bends edges between the rows. Those points have no slot.
    let slot = |x: f64, y: i64| row_centers.binary_search(&y).ok().map(|row| Slot { row, x: x as f32 });

    let crossings = hops.iter().map(|hop| {
        let [upper, lower] = ends(hop);
        let points = &graph.edge(&upper, &lower, None)?.points;
        let inner = points.get(1..points.len().checked_sub(1)?)?;
        let mut slots: Vec<Slot> =
            inner.iter().filter_map(|point| slot(point.x, point.y.round() as i64)).collect();
        if points_upward {
            slots.reverse();
        }
        Some(slots)
    });
    Some(Rows {
        crossings: crossings.collect::<Option<_>>()?,
        blocks: centers.iter().map(|&(x, y)| slot(x, y)).collect::<Option<_>>()?,
    })
}

/// Plain, but it loses nothing if the library refuses a graph.
fn in_a_staircase(blocks: &[Block], hops: &[Hop]) -> Rows {
    let mut left = 0.0;
    let slots = blocks.iter().enumerate().map(|(row, block)| {
        left += block.width + BLOCK_GAP;
        Slot { row, x: left - block.width / 2.0 }
    });
    Rows { blocks: slots.collect(), crossings: vec![Vec::new(); hops.len()] }
}
