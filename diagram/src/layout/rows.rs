//! The choice of the order of the rows that is easiest to read.

use super::layers::Layers;
use super::{Block, Hop};

/// About how many hops are laid out for one part, over all attempts.
const EFFORT: usize = 240;
/// The attempts end after this many that are no better. More removed no crossing from the lessons' graphs.
const PATIENCE: usize = 6;
/// These two are in pixels of sideways travel.
const CROSSING_COST: f32 = 500.0;
const DISORDER_COST: f32 = 60.0;

/// Where along its row the center of each place of some [`Layers`] is.
pub type Rows = Vec<f32>;

/// The library's result depends much on the order of its input, so this keeps the best of several.
pub fn in_order(layers: &Layers, blocks: &[Block], hops: &[Hop]) -> Rows {
    if hops.is_empty() {
        return vec![0.0];
    }
    let is_chain_or_tree = hops.len() < blocks.len();
    let attempts = if is_chain_or_tree { 2 } else { (EFFORT / layers.pieces.len()).clamp(2, hops.len()) };
    let shape_count = blocks.partition_point(|block| block.shape.is_some());
    let (mut best, mut least, mut last_gain) = (Rows::new(), f32::MAX, 0);
    for attempt in 0..attempts {
        let rows = layers.spread(attempt);
        for rows in [rows.iter().map(|x| -x).collect(), rows] {
            let tangle = tangle(layers, &rows) + disorder(layers, &rows[..shape_count]);
            if tangle < least {
                (best, least, last_gain) = (rows, tangle, attempt);
            }
        }
        if attempt - last_gain == PATIENCE || (is_chain_or_tree && least < CROSSING_COST) {
            break;
        }
    }
    best
}

/// The cost of edges that cross or stray sideways.
fn tangle(layers: &Layers, rows: &Rows) -> f32 {
    let cost = |(index, piece): (usize, &Hop)| {
        let crossed = layers.pieces[..index].iter().filter(|other| {
            layers.row_of(other.from) == layers.row_of(piece.from)
                && (rows[other.from] - rows[piece.from]) * (rows[other.to] - rows[piece.to]) < 0.0
        });
        crossed.count() as f32 * CROSSING_COST
            + (rows[piece.from] - rows[piece.to]).abs() * f32::from(piece.weight)
    };
    layers.pieces.iter().enumerate().map(cost).sum()
}

/// The cost of shapes that stand to the left of one in their row that appeared before them.
fn disorder(layers: &Layers, shapes: &[f32]) -> f32 {
    let later_on_the_left = |shape: usize| {
        let is_misplaced =
            |&later: &usize| layers.row_of(later) == layers.row_of(shape) && shapes[later] < shapes[shape];
        (shape + 1..shapes.len()).filter(is_misplaced).count()
    };
    (0..shapes.len()).map(later_on_the_left).sum::<usize>() as f32 * DISORDER_COST
}
