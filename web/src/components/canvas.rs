//! The frame around the picture, and the row under it.

use super::controls::{Controls, Gesture, ZOOM_STEP};
use super::parts::icon_button;
use super::picture::Picture;
use crate::camera::Camera;
use crate::shot::Shot;
use crate::state::{Action, Attend};
use quadrinity_diagram::internal::Size;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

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
        nudged: use_node_ref(),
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
                            <g ref={&controls.nudged}>
                                <g transform={camera.transform()}><Picture {shot} dispatch={&dispatch} /></g>
                            </g>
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
