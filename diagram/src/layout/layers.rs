//! The only use of the layout library: which row each block is in, and where along it.
//!
//! This calls three of its phases. Its whole pipeline also handles clusters and labels, which doubles
//! the download that it costs and the rows that it works on.

use super::rows::{BLOCK_GAP, Rows, Slot};
use super::{Block, Hop};
use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};
use std::ops::Range;

const PASSAGE_GAP: f64 = 14.0;

/// A connected part in which each piece of a hop goes down by one row.
pub struct Layers {
    /// The blocks, and then the passages: the places where a hop crosses a row.
    places: Vec<Place>,
    block_count: usize,
    pieces: Vec<Hop>,
    /// For each hop, its places from start to end, without those two.
    passages: Vec<Range<usize>>,
}

struct Place {
    row: usize,
    width: f32,
}

impl Layers {
    pub fn new(blocks: &[Block], hops: &[Hop], points_upward: bool) -> Option<Self> {
        let rows = ranks(blocks.len(), &downward(blocks.len(), hops, points_upward))?;
        let places =
            blocks.iter().zip(&rows).map(|(block, &row)| Place { row, width: block.width }).collect();
        let mut layers = Self { places, block_count: blocks.len(), pieces: Vec::new(), passages: Vec::new() };
        for hop in hops {
            layers.add(*hop);
        }
        Some(layers)
    }

    fn add(&mut self, hop: Hop) {
        let (first, last_row) = (self.places.len(), self.places[hop.to].row);
        let is_downward = self.places[hop.from].row < last_row;
        let mut from = hop.from;
        while from != hop.to {
            let row = if is_downward { self.places[from].row + 1 } else { self.places[from].row - 1 };
            let to = if row == last_row { hop.to } else { self.places.len() };
            if to != hop.to {
                self.places.push(Place { row, width: 0.0 });
            }
            let piece = Hop { from, to, ..hop };
            self.pieces.push(if is_downward { piece } else { piece.reversed() });
            from = to;
        }
        self.passages.push(first..self.places.len());
    }

    /// Orders each row and spaces it out. Each `attempt` starts from another order.
    pub fn spread(&self, attempt: usize) -> Option<Rows> {
        let pieces = shuffled(self.pieces.len(), attempt).into_iter().map(|index| self.pieces[index]);
        let mut graph = graph(shuffled(self.places.len(), attempt), &pieces.collect::<Vec<_>>());
        for (index, place) in self.places.iter().enumerate() {
            let node = graph.node_mut(&key(index))?;
            (node.rank, node.width) = (Some(place.row as i32), place.width.into());
            node.dummy = (index >= self.block_count).then(|| "edge".to_owned());
        }
        dugong::order::order(&mut graph, Default::default());
        let centers = dugong::position::bk::position_x(&graph);

        let mut slots = Vec::new();
        for (index, place) in self.places.iter().enumerate() {
            slots.push(Slot { row: place.row, x: *centers.get(&key(index))? as f32 });
        }
        let passages = self.passages.iter().map(|range| slots[range.clone()].to_vec()).collect();
        slots.truncate(self.block_count);
        Some(Rows { blocks: slots, passages })
    }
}

/// The hops from upper block to lower. One that would close a cycle goes against the others.
fn downward(block_count: usize, hops: &[Hop], points_upward: bool) -> Vec<Hop> {
    let mut below = vec![Vec::new(); block_count];
    let mut turned = Vec::new();
    for &hop in hops {
        let hop = if points_upward { hop.reversed() } else { hop };
        let (mut is_reached, mut pending) = (vec![false; block_count], vec![hop.to]);
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block], true) {
                pending.extend(&below[block]);
            }
        }
        let hop = if is_reached[hop.from] { hop.reversed() } else { hop };
        below[hop.from].push(hop.to);
        turned.push(hop);
    }
    turned
}

/// The row of each block that makes the hops shortest.
fn ranks(block_count: usize, hops: &[Hop]) -> Option<Vec<usize>> {
    let mut graph = graph(shuffled(block_count, 0), hops);
    dugong::rank::network_simplex::network_simplex(&mut graph).ok()?;
    dugong::util::normalize_ranks(&mut graph);
    (0..block_count).map(|index| Some(graph.node(&key(index))?.rank? as usize)).collect()
}

fn graph(nodes: Vec<usize>, hops: &[Hop]) -> Graph<NodeLabel, EdgeLabel, GraphLabel> {
    let mut graph = Graph::new(GraphOptions::default());
    graph.set_graph(GraphLabel { nodesep: BLOCK_GAP.into(), edgesep: PASSAGE_GAP, ..GraphLabel::default() });
    for node in nodes {
        graph.set_node(key(node), NodeLabel::default());
    }
    for hop in hops {
        let label = EdgeLabel { weight: hop.weight.into(), ..EdgeLabel::default() };
        graph.set_edge_with_label(key(hop.from), key(hop.to), label);
    }
    graph
}

/// Not a plain number, since the library sorts those instead of keeping their order.
fn key(index: usize) -> String {
    format!("n{index}")
}

/// `0..count`, in order for the first attempt and shuffled for the others, the same way each time.
fn shuffled(count: usize, attempt: usize) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    let mut state = attempt as u32;
    for last in (1..count).rev().filter(|_| attempt > 0) {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        indexes.swap(last, (state >> 8) as usize % (last + 1));
    }
    indexes
}
