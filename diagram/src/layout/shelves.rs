//! Packs boxes from left to right and then downward, keeping their order.

use crate::{Point, Size};

#[derive(Default)]
pub struct Packing {
    /// The top left corner of each box.
    pub corners: Vec<Point>,
    pub size: Size,
}

/// A low box goes under the one before it, if their shelf is tall enough.
pub fn pack(sizes: &[Size], width: f32, gap: Size) -> Packing {
    let mut packing = Packing::default();
    let (mut shelf_top, mut shelf_right) = (0.0, -gap.width);
    let mut under_last: Option<Point> = None;
    for size in sizes {
        let has_room = |corner: &Point| corner.x + size.width <= width;
        let under = under_last.filter(|it| has_room(it) && it.y + size.height <= packing.size.height);
        let beside = Some(Point { x: shelf_right + gap.width, y: shelf_top });
        let corner =
            under.or(beside.filter(|it| under_last.is_none() || has_room(it))).unwrap_or_else(|| {
                (shelf_top, shelf_right) = (packing.size.height + gap.height, 0.0);
                Point { x: 0.0, y: shelf_top }
            });
        shelf_right = shelf_right.max(corner.x + size.width);
        under_last = Some(Point { x: corner.x, y: corner.y + size.height + gap.height });
        packing.size.width = packing.size.width.max(shelf_right);
        packing.size.height = packing.size.height.max(corner.y + size.height);
        packing.corners.push(corner);
    }
    packing
}
