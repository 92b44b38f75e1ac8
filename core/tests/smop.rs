//! SMOP's limits, refusals and trace. What its programs print is checked by the cases.

mod support;

use quadrinity_core::trace::{EventKind, SmopEvent};
use quadrinity_core::{Model, Outcome, Status};

fn run(source: &str) -> Outcome {
    support::run_with(source, |options| {
        (options.model, options.trace) = (Model::Smop, true);
        (options.limits.heap_bytes, options.limits.call_depth) = (8 << 20, 10_000);
    })
}

#[track_caller]
fn ends(source: &str, status: Status, message: &str) {
    let outcome = run(source);
    let diagnostic = outcome.diagnostics.last().unwrap_or_else(|| panic!("{source}: succeeded"));
    assert_eq!(outcome.status, status, "{source}: {diagnostic:?}");
    assert!(diagnostic.message.contains(message) && diagnostic.span.is_some(), "{source}: {diagnostic:?}");
}

#[test]
fn what_piles_give_no_meaning_is_not_supported() {
    ends("class A { }; say A.^mro", Status::NotSupported, "'mro'");
    ends("class A { }; A.^compose", Status::NotSupported, "'compose'");
    ends("class A is Int { }", Status::NotSupported, "Int");
    ends("role R { }; say 42 but R", Status::NotSupported, "mixin");
}

#[test]
fn mistakes_are_located() {
    ends("class A { }; A.new.missing", Status::Failed, "No such method 'missing'");
    ends("class A { method m { $!x } }", Status::Failed, "$!x not declared");
    ends("class A { has $.x }; A{ 1 }.x", Status::Failed, "named arguments");
}

#[test]
fn a_loop_does_not_flood_the_trace() {
    let outcome = run("class A { has $.n is rw = 0; method m { $!n++ } }; for ^2000 { A.new.m }");
    assert_eq!(outcome.status, Status::Success);
    assert!(outcome.events.len() < 50, "{} events", outcome.events.len());
    assert!(outcome.events.iter().all(|event| matches!(event.kind, EventKind::Smop(_))));
}

#[test]
fn the_trace_has_each_slots_last_value() {
    let outcome = run("class A { has $.n is rw = 0 }; my $a = A.new; my $n := $a.n; $n = 7");
    let last = &outcome.events.last().unwrap().kind;
    assert!(matches!(last, EventKind::Smop(SmopEvent::SmopSlotChanged { slot, .. }) if slot.value == "7"));
}
