//! The site's own data, which is fetched only when it is needed.

use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

pub async fn fetch_json(name: &str) -> Result<JsValue, JsValue> {
    let response = JsFuture::from(web_sys::window().unwrap_throw().fetch_with_str(name)).await?;
    JsFuture::from(response.unchecked_into::<Response>().json()?).await
}
