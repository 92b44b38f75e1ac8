//! Keeps the focus in the playground when what has it is removed, moved or disabled.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, FocusOptions, HtmlElement, MutationObserver, MutationObserverInit};
use yew::prelude::*;

/// The element that has the focus, and those around it. One that is removed no longer knows them.
type Trail = Rc<RefCell<Vec<Element>>>;

#[hook]
pub fn use_kept_focus(root: &NodeRef) {
    use_effect_with(root.clone(), |root| {
        let (root, trail) = (root.cast::<Element>().unwrap_throw(), Trail::default());
        let parts = || (root.clone(), trail.clone());
        let (top, entered) = parts();
        let on_enter = EventListener::new(&root, "focusin", move |event| {
            let around = std::iter::successors(event.target_dyn_into::<Element>(), |it| it.parent_element());
            entered.replace(around.take_while(|element| *element != top).collect());
        });
        // If the focus is still elsewhere once any rescue is over, the reader took it there.
        let (top, left) = parts();
        let on_leave = EventListener::new(&root, "focusout", move |_| {
            let (top, left) = (top.clone(), left.clone());
            Timeout::new(0, move || left.borrow_mut().retain(|_| has_focus(&top))).forget();
        });
        let (top, lost) = parts();
        let on_change = Closure::<dyn Fn()>::new(move || rescue(&top, &lost));
        let observer = MutationObserver::new(on_change.as_ref().unchecked_ref()).unwrap_throw();
        let changes = MutationObserverInit::new();
        changes.set_subtree(true);
        changes.set_child_list(true);
        changes.set_attribute_filter(&js_sys::Array::of1(&"disabled".into()));
        observer.observe_with_options(&root, &changes).ok();
        move || {
            observer.disconnect();
            drop((on_enter, on_leave, on_change));
        }
    });
}

/// `:focus-within` would not see into an open menu.
fn has_focus(element: &Element) -> bool {
    matches!(element.query_selector(":focus"), Ok(Some(_)))
}

/// Gives the focus to the nearest thing that is left, or else to the graph, where the timeline's keys work.
fn rescue(root: &Element, trail: &Trail) {
    let Some(last) = trail.borrow().first().cloned() else { return };
    let is_on_body =
        root.owner_document().is_some_and(|page| page.active_element() == page.body().map(Into::into));
    if !is_on_body && last.matches(":disabled") != Ok(true) {
        return;
    }
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    for place in
        trail.take().into_iter().chain(root.query_selector(".frame").ok().flatten()).chain([root.clone()])
    {
        place.unchecked_ref::<HtmlElement>().focus_with_options(&options).ok();
        if place.matches(":focus:not(:disabled)") == Ok(true) {
            return;
        }
    }
}
