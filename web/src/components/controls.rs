//! What pointers, the wheel and keys do to the picture in its frame.

use super::picture::attend_to_target;
use crate::camera::Camera;
use crate::shot::Shot;
use crate::state::{Action, Attend};
use quadrinity_diagram::internal::{Area, Point, Size};
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

pub const ZOOM_STEP: f32 = 1.3;
/// A pointer that moves less than this many pixels is clicking, not dragging.
const CLICK_SLACK: f32 = 4.0;
const KEY_PAN: f32 = 60.0;

#[derive(Default)]
pub struct Gesture {
    /// The pointers that are down, and where each was last seen.
    pointers: Vec<(i32, Point)>,
    dragged: bool,
    /// A point of the picture, and the place in the frame where it is to stay through a zoom.
    pivot: Option<(Point, Point)>,
    /// How far the picture has been moved where there was nothing to scroll.
    nudge: Point,
}

#[derive(Clone)]
pub struct Controls {
    pub gesture: Rc<RefCell<Gesture>>,
    pub camera: Camera,
    pub is_zoomed: bool,
    pub frame: NodeRef,
    /// The group that a nudge moves.
    pub nudged: NodeRef,
    pub dispatch: Callback<Action>,
}

impl Controls {
    pub fn on<E: 'static>(&self, handler: fn(&Self, &E)) -> Callback<E> {
        let controls = self.clone();
        Callback::from(move |event| handler(&controls, &event))
    }

    /// The part of the sheet that the frame shows, and the size of the whole sheet.
    fn sight(&self) -> (Area, Size) {
        let frame = self.frame.cast::<Element>();
        let read = |measure: fn(&Element) -> i32| frame.as_ref().map_or(0, measure) as f32;
        let corner = Point { x: read(Element::scroll_left), y: read(Element::scroll_top) };
        let size = Size { width: read(Element::client_width), height: read(Element::client_height) };
        (
            Area { corner, size },
            Size { width: read(Element::scroll_width), height: read(Element::scroll_height) },
        )
    }

    fn scroll_to(&self, corner: Point) {
        if let Some(frame) = self.frame.cast::<Element>() {
            frame.scroll_to_with_x_and_y(corner.x.into(), corner.y.into());
        }
    }

    fn nudge_to(&self, nudge: Point) {
        self.gesture.borrow_mut().nudge = nudge;
        if let Some(group) = self.nudged.cast::<Element>() {
            group.set_attribute("transform", &format!("translate({} {})", nudge.x, nudge.y)).ok();
        }
    }

    fn pan(&self, x: f32, y: f32) {
        let ((Area { corner, size }, sheet), nudge) = (self.sight(), self.gesture.borrow().nudge);
        self.scroll_to(Point { x: corner.x - x, y: corner.y - y });
        let along = |nudge: f32, room: f32, length: f32| {
            if length > room || self.camera.is_page { 0.0 } else { nudge.clamp(-room / 2.0, room / 2.0) }
        };
        self.nudge_to(Point {
            x: along(nudge.x + x, size.width, sheet.width),
            y: along(nudge.y + y, size.height, sheet.height),
        });
    }

    pub fn follow(&self, shot: &Shot) {
        self.nudge_to(Point::default());
        if self.camera.overflows() {
            let (targets, (in_sight, sheet)) = (shot.scene().targets(), self.sight());
            let top = Point { x: (sheet.width - in_sight.size.width) / 2.0, y: 0.0 };
            let stays = self.is_zoomed || !targets.is_empty();
            self.scroll_to(if stays { self.camera.scroll_to_show(&targets, in_sight, sheet) } else { top });
        }
    }

    /// Zooms about `place`, or else about the middle of the frame.
    pub fn zoom(&self, factor: f32, place: Option<Point>) {
        let (Area { corner, size }, sheet) = self.sight();
        let place = place.unwrap_or(size.center());
        let nudge = self.gesture.borrow().nudge;
        let on_sheet = Point { x: corner.x + place.x - nudge.x, y: corner.y + place.y - nudge.y };
        let point = self.camera.point_in_picture(on_sheet, sheet);
        self.gesture.borrow_mut().pivot = Some((point, place));
        self.dispatch.emit(Attend::Zoom(factor).into());
    }

    pub fn hold_pivot(&self) {
        self.nudge_to(Point::default());
        if let Some((point, place)) = self.gesture.borrow_mut().pivot.take() {
            let point = self.camera.point_on_sheet(point, self.sight().1);
            self.scroll_to(Point { x: point.x - place.x, y: point.y - place.y });
        }
    }

    fn place_of(&self, event: &MouseEvent) -> Point {
        let bounds = self.frame.cast::<Element>().map(|frame| frame.get_bounding_client_rect());
        let (left, top) = bounds.map_or((0.0, 0.0), |bounds| (bounds.left(), bounds.top()));
        Point { x: event.client_x() as f32 - left as f32, y: event.client_y() as f32 - top as f32 }
    }

    pub fn press(&self, event: &PointerEvent) {
        let mut gesture = self.gesture.borrow_mut();
        if event.is_primary() {
            (gesture.pointers, gesture.dragged) = (Vec::new(), false);
        }
        // The frame's own events are those of its scroll bars.
        if event.target_dyn_into::<Element>() != self.frame.cast() {
            gesture.pointers.push((event.pointer_id(), self.place_of(event)));
        }
    }

    /// One pointer pans. A second stays put while the other moves, which zooms about it.
    pub fn drag(&self, event: &PointerEvent) {
        let mut gesture = self.gesture.borrow_mut();
        let Some(moving) = gesture.pointers.iter().position(|(id, _)| *id == event.pointer_id()) else {
            return;
        };
        let (from, to) = (gesture.pointers[moving].1, self.place_of(event));
        if event.buttons() != 1 || (!gesture.dragged && distance(from, to) < CLICK_SLACK) {
            return;
        }
        gesture.dragged = true;
        gesture.pointers[moving].1 = to;
        if let Some(frame) = self.frame.cast::<Element>() {
            // Without capture the drag merely ends at the frame's edge.
            frame.set_pointer_capture(event.pointer_id()).ok();
        }
        let other =
            gesture.pointers.iter().find(|(id, _)| *id != event.pointer_id()).map(|&(_, place)| place);
        drop(gesture);
        match other {
            Some(pivot) => self.zoom(distance(pivot, to) / distance(pivot, from).max(1.0), other),
            // The browser scrolls for a finger.
            None if event.pointer_type() == "touch" => {}
            None => self.pan(to.x - from.x, to.y - from.y),
        }
    }

    pub fn release(&self, event: &PointerEvent) {
        self.gesture.borrow_mut().pointers.retain(|(id, _)| *id != event.pointer_id());
    }

    pub fn click(&self, event: &MouseEvent) {
        if !std::mem::take(&mut self.gesture.borrow_mut().dragged) {
            self.dispatch.emit(attend_to_target(event).into());
        }
    }

    /// The wheel scrolls a picture that is too large from the start, and zooms any other.
    pub fn wheel(&self, event: &WheelEvent) {
        let scrolls = self.camera.is_page || (self.camera.overflows() && !self.is_zoomed);
        if scrolls && !event.ctrl_key() {
            return;
        }
        event.prevent_default();
        // A pinch on a trackpad arrives as small turns of the wheel, with Control held.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        let factor = (-event.delta_y() as f32 * rate).exp().clamp(1.0 / ZOOM_STEP, ZOOM_STEP);
        self.zoom(factor, Some(self.place_of(event)));
    }

    pub fn key(&self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        match (event.key().as_str(), event.shift_key()) {
            ("+" | "=", _) => self.zoom(ZOOM_STEP, None),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP, None),
            ("0", _) => self.dispatch.emit(Attend::Fit.into()),
            ("ArrowLeft", true) => self.pan(KEY_PAN, 0.0),
            ("ArrowRight", true) => self.pan(-KEY_PAN, 0.0),
            ("ArrowUp", true) => self.pan(0.0, KEY_PAN),
            ("ArrowDown", true) => self.pan(0.0, -KEY_PAN),
            ("Enter", _) => self.dispatch.emit(attend_to_target(event).into()),
            _ => return,
        }
        event.prevent_default();
    }
}

fn distance(from: Point, to: Point) -> f32 {
    (to.x - from.x).hypot(to.y - from.y)
}
