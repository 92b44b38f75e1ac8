//! The engine and the components, compiled to wasm and run in a browser. Use `./dev test wasm`.

mod cases;
mod components;
mod engine;
mod links;
mod page;

// The fuzz target that `links` borrows looks for these here.
use quadrinity_web::{document, route};

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
