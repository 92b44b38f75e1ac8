//! The files that the Export menu saves. The whole engine writes them, so the page need not hold that code.

use crate::engine::WHOLE;
use crate::protocol::{Request, TIME_LIMIT_MILLISECONDS, unpack};
use js_sys::JSON;
use quadrinity_diagram::internal::Drawing;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

/// The page lends its drawing, and the worker owns one.
#[derive(Serialize, Deserialize)]
pub enum Export<D> {
    Picture { drawing: D, step: usize, format: Format },
    Trace(Request),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    Svg,
    Dot,
    Mermaid,
}

/// The worker's side. Gives the file's text.
pub fn export(export: JsValue) -> Result<String, JsValue> {
    Ok(match unpack::<Export<Drawing>>(export)? {
        Export::Picture { drawing, step, format: Format::Svg } => drawing.to_svg(step),
        Export::Picture { drawing, step, format: Format::Dot } => drawing.to_dot(step),
        Export::Picture { drawing, step, format: Format::Mermaid } => drawing.to_mermaid(step),
        Export::Trace(request) => {
            let outcome = WHOLE.run_for(&request, TIME_LIMIT_MILLISECONDS).outcome;
            let trace = outcome.serialize(&Serializer::json_compatible())?;
            String::from(JSON::stringify_with_replacer_and_space(&trace, &JsValue::NULL, &2.into())?) + "\n"
        }
    })
}
