//! Which row each block is in, and where along it. This is the only use of the layout library.
//!
//! It calls three of its phases. The whole pipeline also handles clusters and labels, which doubles
//! the download that it costs and the rows that it works on.

use super::rows::Rows;
use super::{Block, Hop};
use crate::Size;
use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};

/// Between blocks, and between passages, with room to spare.
const BLOCK_GAP: f64 = 24.0;
const PASSAGE_GAP: f64 = 14.0;
/// Between any two places, at the least.
const LEAST_GAP: f32 = 11.0;

/// A connected part in which each piece of a hop goes down by one row.
pub struct Layers {
    /// The blocks, and then the passages: the places where a hop crosses a row.
    places: Vec<Place>,
    block_count: usize,
    /// Each goes from a place to one in the next row down.
    pub pieces: Vec<Hop>,
    /// For each hop, its places from start to end.
    pub paths: Vec<Vec<usize>>,
}

struct Place {
    row: usize,
    size: Size,
}

impl Layers {
    /// Blocks move down out of a row that would be wider than `width`.
    pub fn new(blocks: &[Block], hops: &[Hop], points_upward: bool, width: f32) -> Self {
        let falling = downward(blocks.len(), hops, points_upward);
        // A row for each block is plain, but it loses nothing if the library refuses a graph.
        let rows = match ranks(blocks.len(), &falling) {
            Some(rows) => wrapped(rows, blocks, &falling, width),
            None => (0..blocks.len()).collect(),
        };
        let places = blocks.iter().zip(&rows).map(|(block, &row)| Place { row, size: block.size }).collect();
        let mut layers = Self { places, block_count: blocks.len(), pieces: Vec::new(), paths: Vec::new() };
        for hop in hops {
            layers.add(*hop);
        }
        layers
    }

    fn add(&mut self, hop: Hop) {
        let is_downward = self.row_of(hop.from) < self.row_of(hop.to);
        let falling = if is_downward { hop } else { hop.reversed() };
        let mut path = vec![falling.from];
        for row in self.row_of(falling.from) + 1..=self.row_of(falling.to) {
            let from = path[path.len() - 1];
            let is_trunk = |piece: &&Hop| {
                piece.from == from
                    && piece.to >= self.block_count
                    && hop.bundle.is_some_and(|it| piece.bundle == Some(it))
            };
            let to = match self.pieces.iter().find(is_trunk) {
                _ if row == self.row_of(falling.to) => falling.to,
                Some(trunk) => trunk.to,
                None => {
                    self.places.push(Place { row, size: Size::default() });
                    self.places.len() - 1
                }
            };
            if !self.pieces.iter().any(|piece| (piece.from, piece.to) == (from, to)) {
                self.pieces.push(Hop { from, to, ..hop });
            }
            path.push(to);
        }
        if !is_downward {
            path.reverse();
        }
        self.paths.push(path);
    }

    pub fn row_of(&self, place: usize) -> usize {
        self.places[place].row
    }

    /// The places of each row.
    fn by_row(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.places.iter().map(|place| place.row + 1).max().unwrap_or(0)];
        self.places.iter().enumerate().for_each(|(index, place)| rows[place.row].push(index));
        rows
    }

    pub fn row_heights(&self) -> Vec<f32> {
        let height =
            |row: &Vec<usize>| row.iter().map(|&place| self.places[place].size.height).fold(0.0, f32::max);
        self.by_row().iter().map(height).collect()
    }

    fn packed_width(&self, row: &[usize]) -> f32 {
        row.iter().map(|&place| self.places[place].size.width + LEAST_GAP).sum::<f32>() - LEAST_GAP
    }

    pub fn least_width(&self) -> f32 {
        self.by_row().iter().map(|row| self.packed_width(row)).fold(0.0, f32::max)
    }

    fn sides(&self, rows: &Rows) -> (f32, f32) {
        let sides = self
            .places
            .iter()
            .zip(rows)
            .flat_map(|(place, x)| [-0.5, 0.5].map(|side| x + side * place.size.width));
        sides.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)))
    }

    pub fn width_of(&self, rows: &Rows) -> f32 {
        let (left, right) = self.sides(rows);
        right - left
    }

    /// Moves every place to between 0 and `width`, keeping their order.
    pub fn squeeze(&self, rows: &mut Rows, width: f32) {
        let (left, right) = self.sides(rows);
        let factor = (width / (right - left).max(1.0)).min(1.0);
        for mut row in self.by_row() {
            row.sort_by_key(|&place| (rows[place] * 16.0) as i32);
            let slack = (width - self.packed_width(&row)).max(0.0);
            // Each place's center if the row were packed to the left, and how far right of that it would like to be.
            let (mut packed, mut shifts, mut next_left) = (Vec::new(), Vec::new(), 0.0);
            for &place in &row {
                let center = next_left + self.places[place].size.width / 2.0;
                next_left += self.places[place].size.width + LEAST_GAP;
                packed.push(center);
                shifts.push(((rows[place] - left) * factor - center).clamp(0.0, slack));
            }
            // Shifts must not fall along the row. Where they would, pushing right and pushing left meet halfway.
            for (index, &place) in row.iter().enumerate() {
                let pushed_right = shifts[..=index].iter().copied().fold(0.0, f32::max);
                let pushed_left = shifts[index..].iter().copied().fold(slack, f32::min);
                rows[place] = packed[index] + (pushed_right + pushed_left) / 2.0;
            }
        }
    }

    /// Orders each row and spaces it out. Each `attempt` starts from another order.
    pub fn spread(&self, attempt: usize) -> Rows {
        let pieces = shuffled(self.pieces.len(), attempt).into_iter().map(|index| self.pieces[index]);
        let mut graph = graph(shuffled(self.places.len(), attempt), &pieces.collect::<Vec<_>>());
        for (index, place) in self.places.iter().enumerate() {
            if let Some(node) = graph.node_mut(&key(index)) {
                (node.rank, node.width) = (Some(place.row as i32), place.size.width.into());
                node.dummy = (index >= self.block_count).then(|| "edge".to_owned());
            }
        }
        dugong::order::order(&mut graph, Default::default());
        let centers = dugong::position::bk::position_x(&graph);
        (0..self.places.len()).map(|index| centers.get(&key(index)).map_or(0.0, |&x| x as f32)).collect()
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
    if hops.is_empty() {
        return Some(vec![0; block_count]);
    }
    let mut graph = graph(shuffled(block_count, 0), hops);
    dugong::rank::network_simplex::network_simplex(&mut graph).ok()?;
    dugong::util::normalize_ranks(&mut graph);
    (0..block_count).map(|index| Some(graph.node(&key(index))?.rank? as usize)).collect()
}

/// Moves blocks down until no row is wider than `width`, or has but one block.
fn wrapped(mut rows: Vec<usize>, blocks: &[Block], hops: &[Hop], width: f32) -> Vec<usize> {
    let mut row = 0;
    while rows.iter().any(|&each| each >= row) {
        let members: Vec<usize> = (0..rows.len()).filter(|&block| rows[block] == row).collect();
        let mut trunks = Vec::new();
        for hop in hops.iter().filter(|hop| rows[hop.from] < row && row < rows[hop.to]) {
            if hop.bundle.is_none() || !trunks.contains(&(hop.from, hop.bundle)) {
                trunks.push((hop.from, hop.bundle));
            }
        }
        let taken = members.iter().map(|&block| blocks[block].size.width + LEAST_GAP).sum::<f32>();
        // The one to go is the one that pushes the least down with it.
        let headroom =
            |block: &&usize| hops.iter().filter(|hop| hop.from == **block).map(|hop| rows[hop.to]).min();
        let lowered = members.iter().max_by_key(|block| headroom(block).unwrap_or(usize::MAX));
        match lowered {
            Some(&block) if members.len() > 1 && taken + LEAST_GAP * (trunks.len() as f32 - 1.0) > width => {
                rows[block] += 1;
                while let Some(hop) = hops.iter().find(|hop| rows[hop.to] <= rows[hop.from]) {
                    rows[hop.to] = rows[hop.from] + 1;
                }
            }
            _ => row += 1,
        }
    }
    rows
}

fn graph(nodes: Vec<usize>, hops: &[Hop]) -> Graph<NodeLabel, EdgeLabel, GraphLabel> {
    let mut graph = Graph::new(GraphOptions::default());
    graph.set_graph(GraphLabel { nodesep: BLOCK_GAP, edgesep: PASSAGE_GAP, ..GraphLabel::default() });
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
