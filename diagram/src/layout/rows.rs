//! Blocks in rows, and the choice of the arrangement that is easiest to read.

use super::layers::Layers;
use super::{Block, Hop};

pub const BLOCK_GAP: f32 = 24.0;
/// About how many hops are laid out for one part, over all attempts.
const EFFORT: usize = 360;
/// The attempts end after this many that are no better. More removed no crossing from the lessons' graphs.
const PATIENCE: usize = 6;
/// These two are in pixels of sideways travel.
const CROSSING_COST: f32 = 500.0;
const DISORDER_COST: f32 = 60.0;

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
    pub passages: Vec<Vec<Slot>>,
}

impl Rows {
    /// The slots of each hop, its two ends included.
    pub fn paths(&self, hops: &[Hop]) -> Vec<Vec<Slot>> {
        let path = |(hop, passages): (&Hop, &Vec<Slot>)| {
            [&[self.blocks[hop.from]], &passages[..], &[self.blocks[hop.to]]].concat()
        };
        hops.iter().zip(&self.passages).map(path).collect()
    }

    /// How hard it is to read: edges that cross or stray sideways, and nodes out of order.
    fn tangle(&self, blocks: &[Block], hops: &[Hop]) -> f32 {
        let mut pieces: Vec<(Slot, Slot)> = Vec::new();
        let mut cost = 0.0;
        for (hop, path) in hops.iter().zip(self.paths(hops)) {
            for pair in path.windows(2) {
                let (upper, lower) =
                    if pair[0].row < pair[1].row { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
                let crossed = pieces.iter().filter(|(top, bottom)| {
                    top.row == upper.row && (top.x - upper.x) * (bottom.x - lower.x) < 0.0
                });
                cost += crossed.count() as f32 * CROSSING_COST
                    + (upper.x - lower.x).abs() * f32::from(hop.weight);
                pieces.push((upper, lower));
            }
        }
        cost + self.pairs_out_of_order(blocks) as f32 * DISORDER_COST
    }

    /// How often a node stands to the left of one in its row that appeared before it.
    fn pairs_out_of_order(&self, blocks: &[Block]) -> usize {
        let nodes = &self.blocks[..blocks.partition_point(|block| block.node.is_some())];
        let later_on_the_left = |(index, slot): (usize, &Slot)| {
            nodes[index + 1..].iter().filter(|later| later.row == slot.row && later.x < slot.x).count()
        };
        nodes.iter().enumerate().map(later_on_the_left).sum()
    }

    fn mirrored(&self) -> Self {
        let mirror = |slots: &Vec<Slot>| slots.iter().map(|slot| Slot { x: -slot.x, ..*slot }).collect();
        Self { blocks: mirror(&self.blocks), passages: self.passages.iter().map(mirror).collect() }
    }
}

/// The library's result depends much on the order of its input, so this keeps the best of several.
pub fn in_rows(blocks: &[Block], hops: &[Hop], points_upward: bool) -> Rows {
    let is_chain_or_tree = hops.len() < blocks.len();
    let attempts = if is_chain_or_tree { 1 } else { (EFFORT / hops.len()).clamp(2, hops.len()) };
    let layers = Layers::new(blocks, hops, points_upward);
    let (mut best, mut last_gain): (Option<(f32, Rows)>, _) = (None, 0);
    for attempt in 0..attempts {
        let results = layers.as_ref().and_then(|layers| layers.spread(attempt));
        for rows in results.into_iter().flat_map(|rows| [rows.mirrored(), rows]) {
            let tangle = rows.tangle(blocks, hops);
            if best.as_ref().is_none_or(|(least, _)| tangle < *least) {
                (best, last_gain) = (Some((tangle, rows)), attempt);
            }
        }
        if attempt - last_gain == PATIENCE {
            break;
        }
    }
    best.map_or_else(|| in_a_staircase(blocks, hops), |(_, rows)| rows)
}

/// Plain, but it loses nothing if the library refuses a graph.
fn in_a_staircase(blocks: &[Block], hops: &[Hop]) -> Rows {
    let mut left = 0.0;
    let slots = blocks.iter().enumerate().map(|(row, block)| {
        left += block.width + BLOCK_GAP;
        Slot { row, x: left - block.width / 2.0 }
    });
    Rows { blocks: slots.collect(), passages: vec![Vec::new(); hops.len()] }
}
