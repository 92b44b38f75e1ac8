//! The frame around the picture: scroll, zoom and select.

use super::parts::icon_button;
use super::picture::{Picture, attend_to_target};
use crate::camera::Camera;
use crate::shot::Shot;
use crate::state::{Action, Attend};
use quadrinity_diagram::internal::{Area, Point, Size};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

const ZOOM_STEP: f32 = 1.3;
/// A pointer that moves less than this many pixels is clicking, not dragging.
const CLICK_SLACK: f32 = 4.0;
const KEY_SCROLL: f32 = 60.0;
/// Under a frame less wide than this, the buttons leave no room for a caption between them.
const NARROW_WIDTH: f32 = 560.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shot: Rc<Shot>,
    pub zoom: Option<f32>,
    /// Each time that it changes, what the picture follows is scrolled into sight.
    pub cue: usize,
    pub is_filled: bool,
    pub dispatch: Callback<Action>,
    /// Goes under the picture, before the zoom buttons.
    pub children: Html,
}

#[component]
pub fn Canvas(Props { shot, zoom, cue, is_filled, dispatch, children }: &Props) -> Html {
    let (canvas, camera) = (use_node_ref(), Camera::of(shot, *zoom));
    use_measuring(&canvas, dispatch);
    let gesture = use_mut_ref(Gesture::default);
    let controls = Controls {
        gesture,
        camera,
        is_zoomed: zoom.is_some(),
        frame: use_node_ref(),
        dispatch: dispatch.clone(),
    };

    let zoomer = controls.clone();
    use_effect_with(camera.scale, move |_| zoomer.hold_pivot());
    let (follower, followed) = (controls.clone(), shot.clone());
    use_effect_with((*cue, shot.look.frame), move |_| follower.follow(&followed));

    let is_narrow = shot.look.frame.width < NARROW_WIDTH;
    let (extent, shot, dispatch) = (camera.extent(), shot.clone(), dispatch.clone());
    let (fill, fill_icon) = match is_filled {
        true => ("Leave the full window", "M14 6.5H9.5V2M9.5 6.5 14 2M2 9.5h4.5V14M6.5 9.5 2 14"),
        false => ("Fill the window", "M9.5 2H14v4.5M14 2 9.5 6.5M6.5 14H2V9.5M2 14l4.5-4.5"),
    };
    let states = [camera.is_page.then_some("page"), camera.overflows().then_some("overflowing")];
    html! {
        <>
            <div class={classes!("canvas", states, shot.drawing.shapes.is_empty().then_some("empty"))} ref={canvas}>
                <div class="frame" ref={&controls.frame} tabindex="0" role="group" aria-label="Graph"
                    onpointerdown={controls.on(Controls::press)}
                    onpointermove={controls.on(Controls::drag)}
                    onpointerup={controls.on(Controls::release)}
                    onpointercancel={controls.on(Controls::release)}
                    onclick={controls.on(Controls::click)}
                    onwheel={controls.on(Controls::wheel)}
                    onkeydown={controls.on(Controls::key)}>
                    <svg data-testid="graph" width={extent.width.floor().to_string()} height={extent.height.floor().to_string()}>
                        <g class="origin">
                            <g transform={camera.transform()}><Picture {shot} dispatch={&dispatch} /></g>
                        </g>
                    </svg>
                </div>
            </div>
            <div class={classes!("figure-foot", is_narrow.then_some("narrow"))}>
                { children.clone() }
                <div class="zoom">
                    { icon_button("Zoom out", "M3 8h10", controls.on(|c, _| c.zoom(1.0 / ZOOM_STEP, None))) }
                    { icon_button("Zoom in", "M3 8h10M8 3v10", controls.on(|c, _| c.zoom(ZOOM_STEP, None))) }
                    { icon_button("Fit", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", dispatch.reform(|_| Attend::Fit.into())) }
                    { icon_button(fill, fill_icon, dispatch.reform(|_| Action::ToggleFill)) }
                </div>
            </div>
        </>
    }
}

#[derive(Default)]
struct Gesture {
    /// The pointers that are down, and where each was last seen.
    pointers: Vec<(i32, Point)>,
    dragged: bool,
    /// A point of the picture, and the place in the frame where it is to stay through a zoom.
    pivot: Option<(Point, Point)>,
}

#[derive(Clone)]
struct Controls {
    gesture: Rc<RefCell<Gesture>>,
    camera: Camera,
    is_zoomed: bool,
    frame: NodeRef,
    dispatch: Callback<Action>,
}

impl Controls {
    fn on<E: 'static>(&self, handler: fn(&Self, &E)) -> Callback<E> {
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

    fn scroll_by(&self, x: f32, y: f32) {
        if let Some(frame) = self.frame.cast::<Element>() {
            frame.scroll_by_with_x_and_y(x.into(), y.into());
        }
    }

    fn follow(&self, shot: &Shot) {
        if self.camera.overflows() {
            let (targets, (in_sight, sheet)) = (shot.scene().targets(), self.sight());
            let top = Point { x: (sheet.width - in_sight.size.width) / 2.0, y: 0.0 };
            let stays = self.is_zoomed || !targets.is_empty();
            self.scroll_to(if stays { self.camera.scroll_to_show(&targets, in_sight, sheet) } else { top });
        }
    }

    /// Zooms about `place`, or else about the middle of the frame.
    fn zoom(&self, factor: f32, place: Option<Point>) {
        let (Area { corner, size }, sheet) = self.sight();
        let place = place.unwrap_or(size.center());
        let point =
            self.camera.point_in_picture(Point { x: corner.x + place.x, y: corner.y + place.y }, sheet);
        self.gesture.borrow_mut().pivot = Some((point, place));
        self.dispatch.emit(Attend::Zoom(factor).into());
    }

    fn hold_pivot(&self) {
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

    fn press(&self, event: &PointerEvent) {
        if event.is_primary() {
            self.gesture.take();
        }
        // The frame's own events are those of its scroll bars.
        if event.target_dyn_into::<Element>() != self.frame.cast() {
            self.gesture.borrow_mut().pointers.push((event.pointer_id(), self.place_of(event)));
        }
    }

    /// One pointer pans. A second stays put while the other moves, which zooms about it.
    fn drag(&self, event: &PointerEvent) {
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
            None => self.scroll_by(from.x - to.x, from.y - to.y),
        }
    }

    fn release(&self, event: &PointerEvent) {
        self.gesture.borrow_mut().pointers.retain(|(id, _)| *id != event.pointer_id());
    }

    fn click(&self, event: &MouseEvent) {
        if !self.gesture.take().dragged {
            self.dispatch.emit(attend_to_target(event).into());
        }
    }

    /// The wheel scrolls a picture that is too large from the start, and zooms any other.
    fn wheel(&self, event: &WheelEvent) {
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

    fn key(&self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        match (event.key().as_str(), event.shift_key()) {
            ("+" | "=", _) => self.zoom(ZOOM_STEP, None),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP, None),
            ("0", _) => self.dispatch.emit(Attend::Fit.into()),
            ("ArrowLeft", true) => self.scroll_by(-KEY_SCROLL, 0.0),
            ("ArrowRight", true) => self.scroll_by(KEY_SCROLL, 0.0),
            ("ArrowUp", true) => self.scroll_by(0.0, -KEY_SCROLL),
            ("ArrowDown", true) => self.scroll_by(0.0, KEY_SCROLL),
            ("Enter", _) => self.dispatch.emit(attend_to_target(event).into()),
            _ => return,
        }
        event.prevent_default();
    }
}

fn distance(from: Point, to: Point) -> f32 {
    (to.x - from.x).hypot(to.y - from.y)
}

/// Keeps the state told of the size of `node`.
#[hook]
fn use_measuring(node: &NodeRef, dispatch: &Callback<Action>) {
    use_effect_with((node.clone(), dispatch.clone()), |(node, dispatch)| {
        let element = node.cast::<Element>().unwrap_throw();
        let (measured, dispatch) = (element.clone(), dispatch.clone());
        let measure = Closure::<dyn Fn()>::new(move || {
            let (width, height) = (measured.client_width() as f32, measured.client_height() as f32);
            dispatch.emit(Action::Resize(Size::of_frame(width, height)));
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
}
