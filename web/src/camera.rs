//! Which part of a picture is in sight.

use quadrinity_diagram::internal::Point;

/// Small pictures are not blown up to fill the frame.
const LARGEST_FIT: f32 = 1.15;
const LARGEST_SCALE: f32 = 4.0;
const SMALLEST_SCALE: f32 = 0.02;
/// The bottom right corner of the frame, which the zoom buttons cover.
const BUTTONS: Size = Size { width: 100.0, height: 40.0 };

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

impl Size {
    pub fn center(self) -> Point {
        Point { x: self.width / 2.0, y: self.height / 2.0 }
    }
}

/// Puts a point `p` of the picture at `offset + scale * p` in the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    offset: Point,
    scale: f32,
}

impl Camera {
    /// Shows the whole picture, in the middle of the frame.
    fn fit(picture: Size, frame: Size) -> Self {
        let room = (frame.width / picture.width.max(1.0)).min(frame.height / picture.height.max(1.0));
        let scale = room.clamp(SMALLEST_SCALE, LARGEST_FIT);
        let (target, center) = (frame.center(), picture.center());
        Self { offset: Point { x: target.x - scale * center.x, y: target.y - scale * center.y }, scale }
    }

    /// Like [`Camera::fit`], but above the zoom buttons if the picture would reach under them.
    pub fn fit_clear_of_buttons(picture: Size, frame: Size) -> Self {
        let fitted = Self::fit(picture, frame);
        let is_covered = fitted.offset.x < BUTTONS.width && fitted.offset.y < BUTTONS.height;
        if is_covered {
            Self::fit(picture, Size { height: frame.height - BUTTONS.height, ..frame })
        } else {
            fitted
        }
    }

    /// Zooms by `factor`, and brings what was at `from` in the frame to `to`.
    pub fn moved(self, from: Point, to: Point, factor: f32) -> Self {
        let scale = (self.scale * factor).clamp(SMALLEST_SCALE, LARGEST_SCALE);
        let factor = scale / self.scale;
        let x = to.x - factor * (from.x - self.offset.x);
        let y = to.y - factor * (from.y - self.offset.y);
        Self { offset: Point { x, y }, scale }
    }

    /// The value of an SVG `transform` attribute.
    pub fn transform(self) -> String {
        format!("translate({} {}) scale({})", self.offset.x.round(), self.offset.y.round(), self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_bindgen_test::wasm_bindgen_test;

    const FRAME: Size = Size { width: 400.0, height: 300.0 };

    #[wasm_bindgen_test]
    fn a_wide_picture_shrinks_to_the_frame_and_is_centered() {
        let camera = Camera::fit(Size { width: 800.0, height: 200.0 }, FRAME);
        assert_eq!(camera.transform(), "translate(0 100) scale(0.5)");
    }

    #[wasm_bindgen_test]
    fn only_a_picture_that_would_reach_the_buttons_makes_way_for_them() {
        let fitted = |width| Camera::fit_clear_of_buttons(Size { width, height: 520.0 }, FRAME);
        assert_eq!(fitted(600.0).transform(), "translate(50 0) scale(0.5)");
        assert_eq!(fitted(100.0), Camera::fit(Size { width: 100.0, height: 520.0 }, FRAME));
    }

    #[wasm_bindgen_test]
    fn an_empty_picture_has_a_finite_camera() {
        assert_eq!(Camera::fit(Size::default(), FRAME).transform(), "translate(200 150) scale(1.15)");
    }

    #[wasm_bindgen_test]
    fn zooming_holds_the_point_under_the_pointer_even_at_the_limit() {
        let pointer = Point { x: 100.0, y: 50.0 };
        let camera = Camera::fit(FRAME, FRAME);
        assert_eq!(camera.moved(pointer, pointer, 2.0).transform(), "translate(-100 -50) scale(2)");
        assert_eq!(camera.moved(pointer, pointer, 100.0).transform(), "translate(-300 -150) scale(4)");
    }
}
