//! The whole engine's wasm file. `js/worker.ts` and the npm package call it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: JsValue, send: &js_sys::Function) -> Result<(), JsValue> {
    quadrinity_web::engine::WHOLE.answer(request, send)
}

#[wasm_bindgen]
pub fn call(call: JsValue) -> Result<JsValue, JsValue> {
    quadrinity_web::api::call(call)
}

#[wasm_bindgen]
pub fn describe(request: JsValue) -> Result<JsValue, JsValue> {
    quadrinity_web::engine::describe(request)
}

#[wasm_bindgen(js_name = lessonJob)]
pub fn lesson_job(job: JsValue) -> Result<JsValue, JsValue> {
    quadrinity_web::run_lesson_job(job)
}

#[wasm_bindgen(js_name = exportFile)]
pub fn export_file(export: JsValue) -> Result<String, JsValue> {
    quadrinity_web::export::export(export)
}

#[wasm_bindgen(js_name = firstAnswer)]
pub fn first_answer() -> Vec<u8> {
    quadrinity_web::engine::first_answer()
}

fn main() {}
