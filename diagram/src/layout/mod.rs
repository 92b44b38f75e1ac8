//! Gives shapes their places and edges their routes, within a given room if that can be done.
//!
//! Each connected part is laid out in rows, and the parts are packed on shelves. A [`Plan`] knows
//! whether they can fit before any row is put in order, which is what takes the time.

mod layers;
mod part;
mod routes;
mod rows;
pub mod shelves;

use crate::{Drawing, Relation, Shape, Size};
use part::Part;

/// Between parts: with room to spare, and at the least.
const PART_GAPS: [f32; 2] = [44.0, 16.0];
/// How much of the way from its least size to its natural one a part may be given, from the most.
const EASES: [f32; 5] = [1.0, 0.7, 0.4, 0.2, 0.0];
/// The shares of the room's width that packing tries, so that a few small parts make a block and not a line.
const SHELF_SHARES: [f32; 4] = [1.0, 0.8, 0.62, 0.45];

/// An edge to route. Its ends are positions among the shapes.
pub struct Wire<'a> {
    pub edge: usize,
    pub from: usize,
    pub to: usize,
    pub relation: Relation,
    /// Empty for an edge that goes without. One that ends where it starts must have a label.
    pub label: &'a [String],
}

pub struct Plan {
    shapes: Vec<Shape>,
    parts: Vec<Part>,
    room: Size,
}

/// A shape or a label.
struct Block {
    size: Size,
    /// A position among the shapes.
    shape: Option<usize>,
}

/// An edge without a label, or half of one with: from its shape to its label, or from there to its other shape.
#[derive(Clone, Copy, PartialEq)]
struct Hop {
    from: usize,
    to: usize,
    /// How much it matters that it is short and straight.
    weight: u8,
    /// Hops of one bundle that share their upper block run together for as long as they can.
    bundle: Option<Relation>,
}

impl Hop {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

impl Plan {
    pub fn new(shapes: Vec<Shape>, wires: &[Wire], points_upward: bool, room: Size) -> Self {
        let part = |members: Vec<usize>| Part::new(members, &shapes, wires, points_upward, room.width);
        let mut parts: Vec<Part> = connected(shapes.len(), wires).into_iter().map(part).collect();
        // Lone shapes fill the gaps that the others leave.
        parts.sort_by_key(Part::is_lone);
        Self { shapes, parts, room }
    }

    /// Whether it fits the room with this share of the height to spare.
    pub fn fits(&self, spare: f32) -> bool {
        let sizes: Vec<Size> = self.parts.iter().map(Part::least_size).collect();
        let gap = Size { width: PART_GAPS[1], height: PART_GAPS[1] };
        let room = Size { height: self.room.height * (1.0 - spare), ..self.room };
        room.holds(shelves::pack(&sizes, room.width, gap).size)
    }

    /// Without margins. If it cannot fit, it is taller than the room, and wider only if it must be.
    pub fn carry_out(self) -> Drawing {
        let fits = self.fits(0.0);
        let Self { shapes, parts, room } = self;
        let ordered: Vec<_> = parts.iter().map(Part::in_order).collect();
        let packed = |across: f32, down: f32| {
            let between = |least: f32, natural: f32, ease: f32| least + (natural - least).max(0.0) * ease;
            let eased = |least: Size, natural: Size| Size {
                width: between(least.width, natural.width.min(room.width), across),
                height: between(least.height, natural.height, down),
            };
            let sizes = parts.iter().zip(&ordered).map(|(part, (_, size))| eased(part.least_size(), *size));
            let sizes: Vec<Size> = sizes.collect();
            let [natural, least] = PART_GAPS.map(|gap| Size { width: gap, height: gap });
            let packings =
                SHELF_SHARES.map(|share| shelves::pack(&sizes, room.width * share, eased(least, natural)));
            let scale = |packing: &shelves::Packing| packing.size.scale_to_fit(room);
            let best = packings
                .into_iter()
                .reduce(|best, next| if fits && scale(&next) > scale(&best) { next } else { best });
            (sizes, best.unwrap_or_default())
        };
        let eases = EASES.iter().flat_map(|&down| EASES.map(|across| (across, down))).filter(|_| fits);
        let fitting = eases.map(|(across, down)| packed(across, down)).find(|(_, it)| room.holds(it.size));
        let (sizes, packing) = fitting.unwrap_or_else(|| packed(EASES[2], EASES[2]));

        let mut drawing = Drawing { size: packing.size, shapes, ..Drawing::default() };
        for (index, (rows, _)) in ordered.into_iter().enumerate() {
            parts[index].place(rows, sizes[index], packing.corners[index], &mut drawing);
        }
        drawing
    }
}

/// The shapes of each connected part, in order.
fn connected(count: usize, wires: &[Wire]) -> Vec<Vec<usize>> {
    // Each shape is named after the first shape of its part.
    let mut first_of: Vec<usize> = (0..count).collect();
    for wire in wires {
        let (one, other) = (first_of[wire.from], first_of[wire.to]);
        for first in first_of.iter_mut().filter(|first| **first == one.max(other)) {
            *first = one.min(other);
        }
    }
    let part = |first: usize| (0..count).filter(|&shape| first_of[shape] == first).collect();
    (0..count).filter(|&shape| first_of[shape] == shape).map(part).collect()
}
