//! The gap between two panes, which can be dragged or moved with the arrow keys.

use serde::{Deserialize, Serialize};
use web_sys::Element;
use yew::prelude::*;

const SMALLEST_PERCENT: f64 = 15.0;
const LARGEST_PERCENT: f64 = 80.0;
const KEY_PERCENT: f64 = 3.0;

/// Where the three splitters stand, in percent. Serialized, it is version 1 of the stored pane sizes.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PaneSizes {
    pub guide: u32,
    pub program: u32,
    pub editor: u32,
}

impl Default for PaneSizes {
    fn default() -> Self {
        Self { guide: 25, program: 38, editor: 62 }
    }
}

impl PaneSizes {
    pub fn style(self) -> String {
        let [guide, program, editor] =
            [self.guide, self.program, self.editor].map(|it| within_reach(it.into()));
        format!("--guide:{guide}%;--program:{program}%;--editor:{editor}%")
    }
}

fn within_reach(percent: f64) -> u32 {
    percent.clamp(SMALLEST_PERCENT, LARGEST_PERCENT).round() as u32
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// Whether it stands between a left and a right pane, as opposed to an upper and a lower.
    pub upright: bool,
    /// How much of the parent element lies before it.
    pub percent: u32,
    pub onmove: Callback<u32>,
}

#[component]
pub fn Splitter(Props { label, upright, percent, onmove }: &Props) -> Html {
    let (upright, now) = (*upright, f64::from(*percent));
    let place = onmove.reform(within_reach);

    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = place.filter_reform(move |event: PointerEvent| {
        let gap = event.target_unchecked_into::<Element>();
        let whole = gap.parent_element().filter(|_| gap.has_pointer_capture(event.pointer_id()))?;
        let whole = whole.get_bounding_client_rect();
        Some(match upright {
            true => 100.0 * (f64::from(event.client_x()) - whole.left()) / whole.width(),
            false => 100.0 * (f64::from(event.client_y()) - whole.top()) / whole.height(),
        })
    });
    let onkeydown = place.filter_reform(move |event: KeyboardEvent| {
        let to = match (event.key().as_str(), upright) {
            ("ArrowLeft", true) | ("ArrowUp", false) => now - KEY_PERCENT,
            ("ArrowRight", true) | ("ArrowDown", false) => now + KEY_PERCENT,
            ("Home", _) => SMALLEST_PERCENT,
            ("End", _) => LARGEST_PERCENT,
            _ => return None,
        };
        event.prevent_default();
        Some(to)
    });
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-label={*label} aria-valuenow={percent.to_string()}
            aria-orientation={if upright { "vertical" } else { "horizontal" }} {onpointerdown}
            onpointermove={move |event| _ = onpointermove.emit(event)} onkeydown={move |event| _ = onkeydown.emit(event)} />
    }
}
