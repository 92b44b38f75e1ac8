//! The files that the Export menu saves. The whole engine writes them, so the page need not hold that code.

use crate::engine::WHOLE;
use crate::protocol::{Request, TIME_LIMIT_MILLISECONDS, unpack};
use js_sys::JSON;
use quadrinity_diagram::internal::{Framer, Look, Scene, Sketch};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

/// The page lends its sketch, and the worker owns one.
#[derive(Serialize, Deserialize)]
pub enum Export<S> {
    Picture { sketch: S, look: Look, format: Format },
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
    Ok(match unpack::<Export<Sketch>>(export)? {
        Export::Picture { sketch, look, format } => {
            let scene =
                Scene { sketch: &sketch, drawing: &Framer::new(&sketch).frame(&sketch, &look), look: &look };
            match format {
                Format::Svg => scene.to_svg(),
                Format::Dot => scene.to_dot(),
                Format::Mermaid => scene.to_mermaid(),
            }
        }
        Export::Trace(request) => {
            let outcome = WHOLE.run_for(&request, TIME_LIMIT_MILLISECONDS).outcome;
            let trace = outcome.serialize(&Serializer::json_compatible())?;
            String::from(JSON::stringify_with_replacer_and_space(&trace, &JsValue::NULL, &2.into())?) + "\n"
        }
    })
}
