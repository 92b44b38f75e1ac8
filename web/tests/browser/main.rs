//! The engine and the components, compiled to wasm and run in a browser. Use `./dev test wasm`.

#![cfg(target_arch = "wasm32")]

mod cases;
mod components;
mod engine;
mod page;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
