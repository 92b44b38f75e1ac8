//! The page's wasm file. `js/page.d.ts` declares what it exports.

use quadrinity_web::{EmbedOwner, Host, Site, SiteHost, SiteProps};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn mount(root: web_sys::Element, host: Host, site_host: SiteHost, fetch_json: js_sys::Function) {
    quadrinity_web::fetch_with(fetch_json);
    yew::Renderer::<Site>::with_root_and_props(root, SiteProps { host, site_host }).render();
}

#[wasm_bindgen(js_name = mountEmbed)]
pub fn mount_embed(
    root: web_sys::Element,
    host: Host,
    owner: EmbedOwner,
    fields: &web_sys::UrlSearchParams,
) -> Result<JsValue, String> {
    quadrinity_web::mount_embed(root, host, owner, fields)
}

fn main() {}
