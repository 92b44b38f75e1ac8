//! The frame around the picture: pan, zoom, fit and select.

use super::parts::icon_button;
use super::picture::{Picture, PictureProps, node_at};
use crate::camera::{Camera, Size};
use crate::state::Action;
use quadrinity_diagram::internal::Point;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

const ZOOM_STEP: f32 = 1.3;
/// A pointer that moves less than this many pixels is clicking, not dragging.
const CLICK_SLACK: f32 = 4.0;

#[component]
pub fn Canvas(props: &PictureProps) -> Html {
    let diagram = &props.picture.diagram;
    let frame = use_node_ref();
    let frame_size = use_size(&frame);
    let picture_size = Size { width: diagram.width, height: diagram.height };
    let controls = Controls {
        // A picture of another size starts out fitted again.
        chosen: use_memo(picture_size, |_| RefCell::new(None)),
        gesture: use_mut_ref(Gesture::default),
        fitted: Camera::fit_clear_of_buttons(picture_size, frame_size),
        frame: frame.clone(),
        center: frame_size.center(),
        redraw: use_force_update(),
        dispatch: props.dispatch.clone(),
    };
    let moved = controls.chosen.borrow().is_some();
    html! {
        <div class={classes!("canvas", moved.then_some("moved"), diagram.nodes.is_empty().then_some("empty"))}>
            <div class="frame" ref={frame} tabindex="0" role="group" aria-label="Graph"
                onpointerdown={controls.on(Controls::press)}
                onpointermove={controls.on(Controls::drag)}
                onpointerup={controls.on(Controls::release)}
                onpointercancel={controls.on(Controls::release)}
                onclick={controls.on(Controls::click)}
                onwheel={controls.on(Controls::wheel)}
                onkeydown={controls.on(Controls::key)}>
                <svg data-testid="graph">
                    <g transform={controls.camera().transform()}><Picture ..props.clone() /></g>
                </svg>
            </div>
            <div class="zoom">
                { icon_button("Zoom out", "M3 8h10", controls.on(|c, _| c.zoom(1.0 / ZOOM_STEP))) }
                { icon_button("Zoom in", "M3 8h10M8 3v10", controls.on(|c, _| c.zoom(ZOOM_STEP))) }
                { icon_button("Fit", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", controls.on(|c, _| c.set(None))) }
            </div>
        </div>
    }
}

#[derive(Default)]
struct Gesture {
    /// The pointers that are down, and where each was last seen.
    pointers: Vec<(i32, Point)>,
    dragged: bool,
}

#[derive(Clone)]
struct Controls {
    /// The camera, once the reader has moved it.
    chosen: Rc<RefCell<Option<Camera>>>,
    gesture: Rc<RefCell<Gesture>>,
    fitted: Camera,
    frame: NodeRef,
    center: Point,
    redraw: UseForceUpdateHandle,
    dispatch: Callback<Action>,
}

impl Controls {
    fn on<E: 'static>(&self, handler: fn(&Self, &E)) -> Callback<E> {
        let controls = self.clone();
        Callback::from(move |event| handler(&controls, &event))
    }

    fn camera(&self) -> Camera {
        self.chosen.borrow().unwrap_or(self.fitted)
    }

    fn set(&self, camera: Option<Camera>) {
        self.chosen.replace(camera);
        self.redraw.force_update();
    }

    fn shift(&self, from: Point, to: Point, factor: f32) {
        self.set(Some(self.camera().moved(from, to, factor)));
    }

    fn zoom(&self, factor: f32) {
        self.shift(self.center, self.center, factor);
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
        self.gesture.borrow_mut().pointers.push((event.pointer_id(), self.place_of(event)));
    }

    /// One pointer pans. A second stays put while the other moves, which zooms about it.
    fn drag(&self, event: &PointerEvent) {
        let gesture = &mut *self.gesture.borrow_mut();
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
        match gesture.pointers.iter().find(|(id, _)| *id != event.pointer_id()) {
            Some(&(_, pivot)) => {
                self.shift(pivot, pivot, distance(pivot, to) / distance(pivot, from).max(1.0))
            }
            None => self.shift(from, to, 1.0),
        }
    }

    fn release(&self, event: &PointerEvent) {
        self.gesture.borrow_mut().pointers.retain(|(id, _)| *id != event.pointer_id());
    }

    fn click(&self, event: &MouseEvent) {
        if !self.gesture.take().dragged {
            self.dispatch.emit(Action::Select(node_at(event)));
        }
    }

    fn wheel(&self, event: &WheelEvent) {
        event.prevent_default();
        // A pinch on a trackpad arrives as small turns of the wheel, with Control held.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        let factor = (-event.delta_y() as f32 * rate).exp().clamp(1.0 / ZOOM_STEP, ZOOM_STEP);
        let place = self.place_of(event);
        self.shift(place, place, factor);
    }

    fn key(&self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let pan = |x, y| self.shift(Point::default(), Point { x, y }, 1.0);
        match (event.key().as_str(), event.shift_key()) {
            ("+" | "=", _) => self.zoom(ZOOM_STEP),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP),
            ("0", _) => self.set(None),
            ("ArrowLeft", true) => pan(60.0, 0.0),
            ("ArrowRight", true) => pan(-60.0, 0.0),
            ("ArrowUp", true) => pan(0.0, 60.0),
            ("ArrowDown", true) => pan(0.0, -60.0),
            ("Enter", _) => self.dispatch.emit(Action::Select(node_at(event))),
            _ => return,
        }
        event.prevent_default();
    }
}

fn distance(from: Point, to: Point) -> f32 {
    (to.x - from.x).hypot(to.y - from.y)
}

#[hook]
fn use_size(node: &NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element = node.cast::<Element>().unwrap_throw();
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            setter
                .set(Size { width: measured.client_width() as f32, height: measured.client_height() as f32 });
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *size
}
