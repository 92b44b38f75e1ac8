//! The scale of a picture, and where it lies in a frame that scrolls.

use crate::shot::Shot;
use quadrinity_diagram::internal::{Area, LARGEST_FIT, Level, Point, READABLE_SCALE, Size};

const LARGEST_SCALE: f32 = 4.0;
const SMALLEST_SCALE: f32 = 0.1;
/// This much of a picture's margins may be cut off, so that one scroll bar does not bring on the other.
const SPARE_MARGIN: f32 = 20.0;
/// The room that is left around what is scrolled into sight.
const CLEARANCE: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub scale: f32,
    picture: Size,
    frame: Size,
    /// Whether it is read from the top, as opposed to lying in the middle.
    pub is_page: bool,
}

pub fn zoomed(scale: f32, factor: f32) -> f32 {
    (scale * factor).clamp(SMALLEST_SCALE, LARGEST_SCALE)
}

impl Camera {
    pub fn of(shot: &Shot, zoom: Option<f32>) -> Self {
        Self::new(shot.drawing.size, shot.look.frame, shot.drawing.level == Level::Members, zoom)
    }

    /// Without a `zoom`, the picture fits the frame as far as it stays readable.
    fn new(picture: Size, frame: Size, is_page: bool, zoom: Option<f32>) -> Self {
        let fit = if is_page { 1.0 } else { picture.scale_to_fit(frame).clamp(READABLE_SCALE, LARGEST_FIT) };
        Self { scale: zoom.unwrap_or(fit), picture, frame, is_page }
    }

    /// The room that the picture takes.
    pub fn extent(self) -> Size {
        let Size { width, height } = self.picture;
        let height = if self.is_page { height } else { height - SPARE_MARGIN };
        Size { width: (width - SPARE_MARGIN).max(0.0), height: height.max(0.0) }.scaled(self.scale)
    }

    pub fn overflows(self) -> bool {
        !self.frame.holds(self.extent())
    }

    /// For an SVG `transform` attribute, under an origin that the stylesheet puts at the middle or the top.
    pub fn transform(self) -> String {
        let corner = self.corner(Size::default());
        format!("translate({} {}) scale({})", corner.x.round(), corner.y.round(), self.scale)
    }

    /// Where the picture's top left corner is, in an SVG element of the size `sheet`.
    fn corner(self, sheet: Size) -> Point {
        let (middle, half) = (sheet.center(), self.picture.scaled(self.scale).center());
        Point { x: middle.x - half.x, y: if self.is_page { 0.0 } else { middle.y - half.y } }
    }

    pub fn point_in_picture(self, on_sheet: Point, sheet: Size) -> Point {
        let corner = self.corner(sheet);
        Point { x: (on_sheet.x - corner.x) / self.scale, y: (on_sheet.y - corner.y) / self.scale }
    }

    pub fn point_on_sheet(self, in_picture: Point, sheet: Size) -> Point {
        let corner = self.corner(sheet);
        Point { x: corner.x + in_picture.x * self.scale, y: corner.y + in_picture.y * self.scale }
    }

    /// The least change to what is `in_sight` of the sheet that shows `areas`. The later ones prevail.
    pub fn scroll_to_show(self, areas: &[Area], mut in_sight: Area, sheet: Size) -> Point {
        for area in areas {
            let (corner, size) = (self.point_on_sheet(area.corner, sheet), area.size.scaled(self.scale));
            let along = |scroll: f32, room: f32, start: f32, length: f32| {
                scroll.max(start + length + CLEARANCE - room).min(start - CLEARANCE)
            };
            in_sight.corner.x = along(in_sight.corner.x, in_sight.size.width, corner.x, size.width);
            in_sight.corner.y = along(in_sight.corner.y, in_sight.size.height, corner.y, size.height);
        }
        in_sight.corner
    }

    /// Whether all of `areas` can be in the frame at once.
    pub fn has_room_for(self, areas: &[Area]) -> bool {
        let reach = |from: &Area, to: &Area| Size {
            width: to.corner.x + to.size.width - from.corner.x,
            height: to.corner.y + to.size.height - from.corner.y,
        };
        areas.iter().all(|from| areas.iter().all(|to| self.frame.holds(reach(from, to).scaled(self.scale))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_bindgen_test::wasm_bindgen_test;

    const FRAME: Size = Size { width: 400.0, height: 300.0 };

    fn area(x: f32, y: f32, width: f32, height: f32) -> Area {
        Area { corner: Point { x, y }, size: Size { width, height } }
    }

    #[wasm_bindgen_test]
    fn a_picture_shrinks_to_its_frame_only_while_it_stays_readable() {
        let fitted = |width| Camera::new(Size { width, height: 200.0 }, FRAME, false, None);
        assert_eq!((fitted(500.0).scale, fitted(500.0).overflows()), (0.8, false));
        assert_eq!((fitted(800.0).scale, fitted(800.0).overflows()), (READABLE_SCALE, true));
        assert_eq!(fitted(0.0).scale, LARGEST_FIT);
    }

    #[wasm_bindgen_test]
    fn a_page_scrolls_no_further_than_it_must() {
        let sheet = Size { width: 400.0, height: 2000.0 };
        let camera = Camera::new(sheet, FRAME, true, None);
        let scroll = |top, row| {
            camera.scroll_to_show(&[area(8.0, row, 100.0, 20.0)], area(0.0, top, 400.0, 300.0), sheet).y
        };
        assert_eq!([scroll(0.0, 100.0), scroll(0.0, 1000.0), scroll(900.0, 100.0)], [0.0, 728.0, 92.0]);
    }

    #[wasm_bindgen_test]
    fn shapes_that_are_far_apart_need_a_smaller_scale() {
        let shapes = [area(0.0, 0.0, 50.0, 50.0), area(250.0, 0.0, 50.0, 50.0)];
        let has_room = |zoom| Camera::new(FRAME, FRAME, false, Some(zoom)).has_room_for(&shapes);
        assert_eq!((has_room(1.3), has_room(1.4)), (true, false));
    }
}
