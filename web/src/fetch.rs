//! The site's own data, which is fetched only when it is needed.

use js_sys::{Function, Promise};
use std::cell::OnceCell;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

thread_local! {
    static FETCH_JSON: OnceCell<Function> = const { OnceCell::new() };
}

/// The page's script does the fetching, since it knows which folder has this version's files.
pub fn fetch_with(fetch_json: Function) {
    FETCH_JSON.with(|known| known.set(fetch_json).ok());
}

pub async fn fetch_json(name: &str) -> Result<JsValue, JsValue> {
    let fetch = FETCH_JSON.with(|known| known.get().cloned()).ok_or(JsValue::UNDEFINED)?;
    JsFuture::from(fetch.call1(&JsValue::UNDEFINED, &name.into())?.unchecked_into::<Promise>()).await
}
