//! The part of an address after its `#`.

#![no_main]
// The page's own files, without its framework. Only the page uses all of them.
#![allow(dead_code)]

#[path = "../../../../web/src/document.rs"]
mod document;
#[path = "../link.rs"]
mod link;
#[path = "../../../../web/src/route.rs"]
mod route;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(link::open(&String::from_utf8_lossy(bytes))));
