//! The keys that work across components.

use crate::state::{Action, Move, State};
use web_sys::Element;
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
        let has_menu =
            || root.is_some_and(|root| matches!(root.query_selector(":popover-open"), Ok(Some(_))));
        if event.key() == "Escape" && !event.default_prevented() && !has_menu() {
            dispatcher.dispatch(Action::Escape);
        }
    })
}
