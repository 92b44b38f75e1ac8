//! The browser's local storage, as JSON under versioned keys.
//!
//! A large value that does not fit, such as a project, goes to IndexedDB. Where all storage is blocked or full,
//! values are held in memory instead, so they last until the tab closes.

use super::SiteHost;
use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use std::cell::Cell;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::UnwrapThrowExt;
use yew::Callback;

/// A new format gets a new prefix, so that a tab which still runs the old page cannot misread it.
const PREFIX: &str = "quadrinity.v1.";

const LARGE_BYTES: usize = 100_000;

pub struct Storage {
    local: Option<web_sys::Storage>,
    /// The keys and texts that the browser refused.
    held: RefCell<Vec<(String, String)>>,
    host: SiteHost,
    /// IndexedDB has refused a large value.
    has_lost_large: Rc<Cell<bool>>,
    on_health_change: Callback<()>,
}

impl Storage {
    pub fn new(host: SiteHost, on_health_change: Callback<()>) -> Self {
        let local = web_sys::window().and_then(|window| window.local_storage().ok()?);
        let held = RefCell::new(serde_wasm_bindgen::from_value(host.large_items()).unwrap_or_default());
        Self { local, held, host, has_lost_large: Rc::default(), on_health_change }
    }

    /// Why something is not saved, if so.
    pub fn trouble(&self) -> Option<&'static str> {
        match self.local {
            None => Some("blocked"),
            Some(_) => self
                .held
                .borrow()
                .iter()
                .any(|(_, text)| text.len() < LARGE_BYTES || self.has_lost_large.get())
                .then_some("full"),
        }
    }

    /// A value that cannot be understood counts as absent, and is left where it is.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let key = key(name);
        let held = self.held.borrow().iter().find(|(held, _)| *held == key).map(|(_, text)| text.clone());
        from_json(&held.or_else(|| self.local.as_ref()?.get_item(&key).ok()?)?)
    }

    pub fn write<T: Serialize>(&self, name: &str, value: &T) {
        self.replace(name, Some(to_json(value)));
    }

    pub fn remove(&self, name: &str) {
        self.replace(name, None);
    }

    /// The names that start with `start`.
    pub fn names(&self, start: &str) -> Vec<String> {
        let mut keys: Vec<_> = self.held.borrow().iter().map(|(key, _)| key.clone()).collect();
        if let Some(local) = &self.local {
            for key in (0..local.length().unwrap_or(0)).filter_map(|index| local.key(index).ok()?) {
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        let names = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
        names.filter(|name| name.starts_with(start)).map(Into::into).collect()
    }

    fn replace(&self, name: &str, text: Option<String>) {
        let (key, before) = (key(name), self.trouble());
        let mut held = self.held.take();
        let large = |held: &[(String, String)]| {
            held.iter().position(|(known, text)| *known == key && text.len() >= LARGE_BYTES)
        };
        let was_large = large(&held).is_some();
        held.retain(|(held, _)| *held != key);
        match (text, &self.local) {
            (Some(text), _) => held.push((key.clone(), text)),
            (None, Some(local)) => drop(local.remove_item(&key)),
            (None, None) => {}
        }
        // What was refused earlier may fit now.
        held.retain(|(each, text)| {
            *each != key && text.len() >= LARGE_BYTES
                || self.local.as_ref().is_none_or(|local| local.set_item(each, text).is_err())
        });
        let text = large(&held).map(|index| held[index].1.as_str());
        if was_large || text.is_some() {
            self.keep_large(&key, text);
        }
        self.held.replace(held);
        if self.trouble() != before {
            self.on_health_change.emit(());
        }
    }

    fn keep_large(&self, key: &str, text: Option<&str>) {
        let (kept, has_lost, on_health_change) =
            (self.host.keep_large(key, text), self.has_lost_large.clone(), self.on_health_change.clone());
        yew::platform::spawn_local(async move {
            let is_lost = wasm_bindgen_futures::JsFuture::from(kept).await.is_err();
            if has_lost.replace(is_lost) != is_lost {
                on_health_change.emit(());
            }
        });
    }
}

fn key(name: &str) -> String {
    [PREFIX, name].concat()
}

pub fn to_json<T: Serialize>(value: &T) -> String {
    JSON::stringify(&value.serialize(&Serializer::json_compatible()).unwrap_throw()).unwrap_throw().into()
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(JSON::parse(text).ok()?).ok()
}
