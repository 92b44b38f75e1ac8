//! The address bar, and the browser's history.

use super::storage::{from_json, to_json};
use crate::document::Document;
use crate::route::Route;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::{History, UrlSearchParams};

pub fn route() -> Route {
    let hash = window().location().hash().unwrap_or_default();
    // Links are percent-encoded, not form-encoded, so a plus sign is itself.
    let fields = hash.trim_start_matches('#').replace('+', "%2B");
    if fields.is_empty() {
        return Route::Home;
    }
    let fields = UrlSearchParams::new_with_str(&fields).unwrap_throw();
    Route::new(&|name| fields.get(name))
}

/// The page's whole address, ending in `hash`, which is empty or starts with `#`.
pub fn ending_in(hash: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    [href.split('#').next().unwrap_or_default(), hash].concat()
}

/// What an entry of the history shows. Each tab has its own, and they outlast a reload.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub draft: Option<String>,
    pub lesson: Option<String>,
    /// If there is a draft, that has the program, and this one is empty.
    pub document: Document,
}

pub fn entry() -> Option<Entry> {
    from_json(&history().state().ok()?.as_string()?)
}

/// Adds an entry to the history. Browsers may refuse, which costs only the Back button.
pub fn push_entry(hash: &str) {
    history().push_state_with_url(&JsValue::NULL, "", Some(&ending_in(hash))).ok();
}

/// Rewrites this entry. Without `hash`, the address stays.
pub fn replace_entry(hash: Option<&str>, entry: &Entry) {
    let state = JsValue::from(to_json(entry));
    // Browsers refuse a page that does this too often.
    if hash.is_some() || history().state().as_ref() != Ok(&state) {
        history().replace_state_with_url(&state, "", hash.map(ending_in).as_deref()).ok();
    }
}

fn history() -> History {
    window().history().unwrap_throw()
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}
