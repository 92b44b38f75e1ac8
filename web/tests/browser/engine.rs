//! What the worker answers, as the page receives it.

use quadrinity_core::{DiagnosticKind, Model, Status};
use quadrinity_diagram::internal::Stage;
use quadrinity_diagram::{Options, View};
use quadrinity_web::document::Program;
use quadrinity_web::engine::{RAKU, WHOLE};
use quadrinity_web::protocol::{EngineName, Reply, Report, Request, pack, unpack};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

pub const ONE_ROLE: &str = "role R[::T] { has T $.a }; class C does R[Int] { }";

fn reports(source: &str, view: View) -> Vec<Report> {
    answers(&Request::new(Program::new(source, Model::Raku), Options::new(view)))
}

pub fn answers(request: &Request) -> Vec<Report> {
    let received = Rc::new(RefCell::new(Vec::new()));
    let inbox = received.clone();
    let send = Closure::<dyn Fn(JsValue)>::new(move |reply| {
        if let Reply::Report(report) = unpack(reply).unwrap() {
            inbox.borrow_mut().push(*report);
        }
    });
    let engine = if request.engine() == EngineName::Raku { RAKU } else { WHOLE };
    engine.answer(pack(request), send.as_ref().unchecked_ref()).unwrap();
    let reports = received.take();
    // As the page does.
    if reports.last().is_some_and(|report| report.needs_whole_engine) {
        return answers(&Request { needs_whole: true, ..request.clone() });
    }
    reports
}

#[wasm_bindgen_test]
fn one_role_goes_through_the_seven_stages_in_order() {
    let [report] = &reports(ONE_ROLE, View::LifeCycle)[..] else { panic!("a quick run has one report") };
    let stages: Vec<_> = report.sketch.steps.iter().filter_map(|step| step.stage).collect();
    assert_eq!(stages, Stage::ALL);
}

#[wasm_bindgen_test]
fn each_request_gets_its_own_view_and_program() {
    for (source, view, output) in [
        ("say 1", View::LifeCycle, "1\n"),
        ("say 1", View::Archetypes, "1\n"),
        ("say 2", View::Archetypes, "2\n"),
    ] {
        let report = reports(source, view).pop().unwrap();
        assert_eq!((report.sketch.view, report.printed.output.as_str()), (view, output));
    }
}

#[wasm_bindgen_test]
fn an_endless_loop_is_previewed_and_then_ends_at_the_time_limit() {
    let [preview, last] = &reports("class A { }; say 'before'; loop { }", View::LifeCycle)[..] else {
        panic!("a slow run has two reports")
    };
    assert_eq!((preview.status, preview.printed.output.as_str()), (None, "before\n"));
    assert!(preview.diagnostics.is_empty());
    assert!(preview.sketch.steps.iter().all(|step| !step.failed));
    assert_eq!((last.status, last.printed.output.as_str()), (Some(Status::LimitReached), "before\n"));
    assert_eq!(last.diagnostics[0].kind, DiagnosticKind::Limit);
}
