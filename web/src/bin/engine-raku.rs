//! The small engine's wasm file, which is all that a Raku program needs. `js/worker.ts` calls it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: JsValue, send: &js_sys::Function) -> Result<(), JsValue> {
    quadrinity_web::engine::RAKU.answer(request, send)
}

fn main() {}
