//! The seeds of the fuzz target `link`: links whose view or step does not fit their program.

#[path = "../../../tools/fuzz/src/link.rs"]
mod link;

use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn each_seed_is_drawn() {
    for hash in include_str!("links.txt").lines() {
        assert!(link::open(hash).is_some_and(|picture| picture.contains("Kept")), "{hash}");
    }
}
