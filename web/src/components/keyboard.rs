//! The keys that work across components, and the focus that they need.

use crate::state::{Action, Move, State};
use web_sys::{Element, FocusOptions, HtmlElement};
use yew::prelude::*;

/// The timeline's keys, which work anywhere in the view.
pub fn action_for_key(event: &KeyboardEvent) -> Option<Action> {
    if event.shift_key() || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let target = event.target_dyn_into::<Element>()?;
    // These have uses of their own for the keys.
    if target.closest(".search, select, .menu, .drawer").ok()?.is_some() {
        return None;
    }
    let movement = match event.key().as_str() {
        "ArrowLeft" => Move::Back,
        "ArrowRight" => Move::Forward,
        "PageUp" => Move::BackOver,
        "PageDown" => Move::Over,
        "Home" => Move::First,
        "End" => Move::Last,
        " " if target.matches("button, summary, [type=checkbox]") == Ok(false) => {
            return Some(Action::TogglePlay);
        }
        _ => return None,
    };
    Some(movement.into())
}

/// A menu, a tooltip or a list of suggestions takes the key first.
pub fn on_escape(state: &UseReducerHandle<State>) -> Callback<KeyboardEvent> {
    let dispatcher = state.dispatcher();
    Callback::from(move |event: KeyboardEvent| {
        let root = event.target_dyn_into::<Element>().and_then(|it| it.closest(".playground").ok()?);
        let has_menu = || root.is_some_and(|root| find(&root, ":popover-open").is_some());
        if event.key() == "Escape" && !event.default_prevented() && !has_menu() {
            dispatcher.dispatch(Action::Escape);
        }
    })
}

/// When a step or a key takes away the shape or the pane that has the focus, gives it to the graph.
#[hook]
pub fn use_kept_focus(root: &NodeRef) {
    let root = root.cast::<Element>();
    let focused = root.as_ref().and_then(|root| find(root, ".bench :focus"));
    use_effect(move || {
        if let Some(root) = root.filter(|root| find(root, ":focus").is_none())
            && focused.is_some_and(|focused| !focused.is_connected() || has_lost_its_place(&focused))
            && let Some(frame) = find(&root, ".frame")
        {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(frame).focus_with_options(&options).ok();
        }
    });
}

/// A shape that is moved among its siblings loses the focus too.
fn has_lost_its_place(element: &Element) -> bool {
    element.has_attribute("data-kind")
}

fn find(root: &Element, selector: &str) -> Option<Element> {
    root.query_selector(selector).ok()?
}
