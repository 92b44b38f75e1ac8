//! The page's wasm file. `js/page.d.ts` declares what it exports.

use quadrinity_web::{EditorHandle, Host, Playground, PlaygroundProps};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = Playground)]
pub struct Mounted {
    editor: EditorHandle,
}

#[wasm_bindgen(js_class = Playground)]
impl Mounted {
    pub fn open(&self, source: &str) {
        self.editor.replace_text(source);
    }
}

#[wasm_bindgen]
pub fn mount(root: web_sys::Element, host: Host, source: Option<String>) -> Mounted {
    let editor = EditorHandle::default();
    let props = PlaygroundProps { host, editor: editor.clone(), source: source.map(Into::into) };
    yew::Renderer::<Playground>::with_root_and_props(root, props).render();
    Mounted { editor }
}

fn main() {}
