//! The conformance cases. `build.rs` lists their folders and writes one test for each.

use crate::engine::answers;
use quadrinity_core::Status;
use quadrinity_diagram::Options;
use quadrinity_web::document::{Document, Program, model_of};
use quadrinity_web::protocol::Request;
use wasm_bindgen_test::wasm_bindgen_test;

/// With `errors`, the program must fail, and each of its lines must appear in what is said about that.
fn check(path: &str, source: &str, output: &str, errors: Option<&str>) {
    let Document { program, view, .. } = Document::new("", model_of(path).unwrap());
    let program = Program { source: source.into(), ..program };
    let report = answers(&Request::new(program, Options::new(view))).pop().unwrap();
    let status = if errors.is_some() { Status::Failed } else { Status::Success };
    assert_eq!(report.status, Some(status), "{:?}", report.diagnostics);
    assert_eq!(report.printed.output, output);

    let mut said = report.printed.errors;
    for diagnostic in &report.diagnostics {
        let labels = diagnostic.related.iter().map(|label| &label.message);
        said.extend(
            [&diagnostic.message].into_iter().chain(&diagnostic.hint).chain(labels).map(String::as_str),
        );
    }
    for fragment in errors.unwrap_or_default().lines() {
        assert!(said.contains(fragment), "{said:?} does not mention {fragment:?}");
    }
}

include!(concat!(env!("OUT_DIR"), "/cases.rs"));
