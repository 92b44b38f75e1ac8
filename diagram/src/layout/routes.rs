//! Turns rows into coordinates.
//!
//! An edge runs straight through each row and moves sideways only in the gaps between rows, so it
//! cannot cross a node or a label.

use super::rows::{Rows, Slot};
use super::{Block, Hop};
use crate::geometry::{SIDE_PADDING, top_inset};
use crate::{Node, Point};

/// The straight run before an arrow's tip.
const APPROACH: f32 = 10.0;
const PORT_SPACING: f32 = 16.0;

/// Coordinates from the top left corner of a part.
pub struct Placed {
    /// The top left corner of each block.
    pub corners: Vec<Point>,
    /// The points of each hop.
    pub routes: Vec<Vec<Point>>,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Copy, Default)]
struct Band {
    top: f32,
    height: f32,
}

pub fn place(blocks: &[Block], hops: &[Hop], rows: &Rows, nodes: &[Node]) -> Placed {
    let mut paths = rows.paths(hops);
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.node.is_some()) {
        spread_ports(index, block, rows.blocks[index], hops, &mut paths);
    }

    let sides = blocks
        .iter()
        .zip(&rows.blocks)
        .flat_map(|(block, slot)| [-0.5, 0.5].map(|side| slot.x + side * block.width));
    let (left, right) = sides
        .chain(paths.iter().flatten().map(|slot| slot.x))
        .fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));

    let bands = bands(blocks, rows, &paths);
    let corner = |(block, slot): (&Block, &Slot)| {
        let band = bands[slot.row];
        Point { x: slot.x - block.width / 2.0 - left, y: band.top + (band.height - block.height) / 2.0 }
    };
    let corners: Vec<Point> = blocks.iter().zip(&rows.blocks).map(corner).collect();

    let routes = hops.iter().zip(&paths).map(|(hop, path)| {
        let is_downward = path[0].row < path[path.len() - 1].row;
        // Where a hop meets a block: the outline of a node, or the middle of a label.
        let end = |index: usize, x: f32, on_top: bool| {
            let (block, corner) = (&blocks[index], corners[index]);
            let depth = match block.node {
                None => block.height / 2.0,
                Some(node) if on_top => top_inset(nodes[node].kind, x - corner.x),
                Some(_) => block.height,
            };
            corner.y + depth
        };
        let mut points = Vec::new();
        for (position, slot) in path.iter().enumerate() {
            let (x, band) = (slot.x - left, bands[slot.row]);
            let (top, bottom) = (band.top, band.top + band.height);
            let (mut entry, mut exit) = if is_downward { (top, bottom) } else { (bottom, top) };
            if position == 0 {
                entry = end(hop.from, x, !is_downward);
            } else if position == path.len() - 1 {
                exit = end(hop.to, x, is_downward);
                if blocks[hop.to].node.is_some() {
                    entry += if is_downward { -APPROACH } else { APPROACH };
                }
            }
            points.extend([entry, exit].map(|y| Point { x, y }));
        }
        points
    });

    let height = bands.last().map_or(0.0, |band| band.top + band.height);
    Placed { routes: routes.collect(), corners, width: right - left, height }
}

/// Gives each hop at a node its own place on the top or the bottom, in the order that they leave in.
fn spread_ports(index: usize, block: &Block, center: Slot, hops: &[Hop], paths: &mut [Vec<Slot>]) {
    for is_above in [true, false] {
        // The hop, which of its slots is at this node, and where it goes next.
        let mut ports: Vec<(usize, usize, f32)> = Vec::new();
        for (hop_index, (hop, path)) in hops.iter().zip(paths.iter()).enumerate() {
            let (own, next) = if hop.from == index { (0, 1) } else { (path.len() - 1, path.len() - 2) };
            if (hop.from == index || hop.to == index) && (path[next].row < center.row) == is_above {
                ports.push((hop_index, own, path[next].x));
            }
        }
        ports.sort_by(|one, other| one.2.total_cmp(&other.2));

        let reach = block.width / 2.0 - SIDE_PADDING - 4.0;
        let spacing = PORT_SPACING.min(2.0 * reach / ports.len() as f32);
        let mut lowest = center.x - reach;
        for (position, &(hop, own, next_x)) in ports.iter().enumerate() {
            let highest = center.x + reach - spacing * (ports.len() - 1 - position) as f32;
            // Straight if it can be, else leaning towards where it goes.
            let offset = next_x - center.x;
            let wanted =
                if offset.abs() <= reach { next_x } else { center.x + offset.signum() * reach * 0.7 };
            paths[hop][own].x = wanted.max(lowest).min(highest);
            lowest = paths[hop][own].x + spacing;
        }
    }
}

/// Stacks the rows, with more room where edges have far to go sideways.
fn bands(blocks: &[Block], rows: &Rows, paths: &[Vec<Slot>]) -> Vec<Band> {
    let row_count = rows.blocks.iter().map(|slot| slot.row + 1).max().unwrap_or(0);
    let mut bands = vec![Band::default(); row_count];
    for (block, slot) in blocks.iter().zip(&rows.blocks) {
        bands[slot.row].height = bands[slot.row].height.max(block.height);
    }
    let mut travel_below = vec![0.0_f32; row_count];
    for pair in paths.iter().flat_map(|path| path.windows(2)) {
        let travel = &mut travel_below[pair[0].row.min(pair[1].row)];
        *travel = travel.max((pair[0].x - pair[1].x).abs());
    }
    let mut top = 0.0;
    for (band, travel) in bands.iter_mut().zip(travel_below) {
        band.top = top;
        top += band.height + (20.0 + travel * 0.13).min(90.0).round();
    }
    bands
}
