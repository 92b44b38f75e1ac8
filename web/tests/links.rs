//! The seeds of the fuzz target `link`: links whose view or step does not fit their program.

#![cfg(not(target_arch = "wasm32"))]

#[path = "../../fuzz/src/link.rs"]
mod link;

use quadrinity_web::{document, route};

#[test]
fn each_seed_is_drawn() {
    for hash in include_str!("links.txt").lines() {
        assert!(link::open(hash).is_some_and(|picture| picture.contains("Kept")), "{hash}");
    }
}
