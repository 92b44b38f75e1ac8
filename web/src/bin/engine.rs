//! The worker's wasm file. `js/worker.ts` calls it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: JsValue, send: &js_sys::Function) -> Result<(), JsValue> {
    quadrinity_web::engine::answer(request, send)
}

#[wasm_bindgen]
pub fn call(call: JsValue) -> Result<JsValue, JsValue> {
    quadrinity_web::api::call(call)
}

#[wasm_bindgen]
pub fn errand(errand: JsValue) -> Result<JsValue, JsValue> {
    quadrinity_web::run_errand(errand)
}

fn main() {}
