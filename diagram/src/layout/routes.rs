//! Turns rows into coordinates.
//!
//! An edge runs straight through each row and moves sideways only in the gaps between rows, so it
//! cannot cross a shape or a label.

use super::layers::Layers;
use super::rows::Rows;
use super::{Block, Hop};
use crate::geometry::{SIDE_PADDING, top_inset};
use crate::{Point, Shape};

/// The straight run before an arrow's tip.
const APPROACH: f32 = 10.0;
const PORT_SPACING: f32 = 16.0;

/// Coordinates from the top left corner of a part.
pub struct Placed {
    /// The top left corner of each block.
    pub corners: Vec<Point>,
    /// The points of each hop.
    pub routes: Vec<Vec<Point>>,
}

/// Where a hop is in one row.
#[derive(Clone, Copy)]
struct Slot {
    row: usize,
    x: f32,
}

/// How much more than the least room each gap between rows could use: more where edges have far to go sideways.
pub fn spare_gaps(layers: &Layers, rows: &Rows) -> Vec<f32> {
    let mut gaps = vec![0.0_f32; layers.row_heights().len() - 1];
    for piece in &layers.pieces {
        let gap = &mut gaps[layers.row_of(piece.from)];
        *gap = gap.max((5.0 + (rows[piece.from] - rows[piece.to]).abs() * 0.11).min(60.0));
    }
    gaps
}

pub fn place(
    layers: &Layers,
    blocks: &[Block],
    hops: &[Hop],
    rows: &Rows,
    gaps: &[f32],
    shapes: &[Shape],
) -> Placed {
    let slot = |place: usize| Slot { row: layers.row_of(place), x: rows[place] };
    let mut paths: Vec<Vec<Slot>> =
        layers.paths.iter().map(|path| path.iter().copied().map(slot).collect()).collect();
    for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.shape.is_some()) {
        spread_ports(index, block, slot(index), hops, &mut paths);
    }

    let heights = layers.row_heights();
    let mut tops = vec![0.0];
    for (row, gap) in gaps.iter().enumerate() {
        tops.push(tops[row] + heights[row] + gap);
    }
    let corner = |(index, Block { size, .. }): (usize, &Block)| {
        let Slot { row, x } = slot(index);
        Point { x: x - size.width / 2.0, y: tops[row] + (heights[row] - size.height) / 2.0 }
    };
    let corners: Vec<Point> = blocks.iter().enumerate().map(corner).collect();

    let routes = hops.iter().zip(&paths).map(|(hop, path)| {
        let is_downward = path[0].row < path[path.len() - 1].row;
        // Where a hop meets a block: the outline of a shape, or the middle of a label.
        let end = |index: usize, x: f32, on_top: bool| {
            let (block, corner) = (&blocks[index], corners[index]);
            let depth = match block.shape {
                None => block.size.height / 2.0,
                Some(shape) if on_top => top_inset(shapes[shape].kind, x - corner.x),
                Some(_) => block.size.height,
            };
            corner.y + depth
        };
        let mut points = Vec::new();
        for (position, &Slot { row, x }) in path.iter().enumerate() {
            let (top, bottom) = (tops[row], tops[row] + heights[row]);
            let (mut entry, mut exit) = if is_downward { (top, bottom) } else { (bottom, top) };
            if position == 0 {
                entry = end(hop.from, x, !is_downward);
            } else if position == path.len() - 1 {
                exit = end(hop.to, x, is_downward);
                if blocks[hop.to].shape.is_some() {
                    entry += if is_downward { -APPROACH } else { APPROACH };
                }
            }
            points.extend([entry, exit].map(|y| Point { x, y }));
        }
        points
    });
    Placed { routes: routes.collect(), corners }
}

/// The hops that meet a shape at one point, each with which of its slots is there.
struct Port {
    ends: Vec<(usize, usize)>,
    /// The sum of the places that they go to next.
    pull: f32,
}

/// Gives each hop or bundle at a shape its own place on the top or the bottom, in the order that they leave in.
fn spread_ports(index: usize, block: &Block, center: Slot, hops: &[Hop], paths: &mut [Vec<Slot>]) {
    for is_above in [true, false] {
        let mut ports: Vec<Port> = Vec::new();
        for (number, (hop, path)) in hops.iter().zip(paths.iter()).enumerate() {
            let (own, next) = if hop.from == index { (0, 1) } else { (path.len() - 1, path.len() - 2) };
            if (hop.from != index && hop.to != index) || (path[next].row < center.row) != is_above {
                continue;
            }
            let is_shared =
                |port: &Port| !is_above && hop.bundle.is_some() && hops[port.ends[0].0].bundle == hop.bundle;
            let port = ports.iter().position(is_shared).unwrap_or_else(|| {
                ports.push(Port { ends: Vec::new(), pull: 0.0 });
                ports.len() - 1
            });
            ports[port].ends.push((number, own));
            ports[port].pull += path[next].x;
        }
        let heading = |port: &Port| port.pull / port.ends.len() as f32;
        ports.sort_by_key(|port| (heading(port) * 16.0) as i32);

        let reach = block.size.width / 2.0 - SIDE_PADDING - 4.0;
        let spacing = PORT_SPACING.min(2.0 * reach / ports.len() as f32);
        let mut lowest = center.x - reach;
        for (position, port) in ports.iter().enumerate() {
            let highest = center.x + reach - spacing * (ports.len() - 1 - position) as f32;
            // Straight if it can be, else leaning towards where it goes.
            let offset = heading(port) - center.x;
            let wanted =
                if offset.abs() <= reach { heading(port) } else { center.x + offset.signum() * reach * 0.7 };
            let x = wanted.max(lowest).min(highest);
            port.ends.iter().for_each(|&(hop, own)| paths[hop][own].x = x);
            lowest = x + spacing;
        }
    }
}
