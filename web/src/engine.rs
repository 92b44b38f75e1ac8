//! The worker's side: runs a program and lays a view of it out.

use crate::protocol::{Report, Request, TIME_LIMIT_MILLISECONDS};
use js_sys::{Date, Function, JSON};
use quadrinity_core::trace::EventKind;
use quadrinity_core::{DiagnosticKind, Outcome, Span};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// A busy worker hears no messages, so the page can only stop it by ending it. A program that needs
/// longer than this is therefore reported as far as it got, and then run again in full.
const PREVIEW_MILLISECONDS: u32 = 600;

thread_local! {
    /// The last finished run, so that another view of it needs only a layout.
    static LAST_RUN: RefCell<Option<(Request, Outcome)>> = const { RefCell::new(None) };
}

/// Calls `send` with each [`Report`] that answers the [`Request`].
pub fn answer(request: JsValue, send: &Function) -> Result<(), JsValue> {
    let request: Request = serde_wasm_bindgen::from_value(request)?;
    let send = |report: Report| send.call1(&JsValue::NULL, &serde_wasm_bindgen::to_value(&report)?);

    let known = LAST_RUN
        .take()
        .filter(|(last, _)| last.program == request.program && last.question == request.question);
    let outcome = match known {
        Some((_, outcome)) => outcome,
        None => match run_for(&request, PREVIEW_MILLISECONDS) {
            Run { outcome, timed_out: false } => outcome,
            Run { outcome, timed_out: true } => {
                send(preview(&request, outcome))?;
                run_for(&request, TIME_LIMIT_MILLISECONDS).outcome
            }
        },
    };
    let trace = request.trace.then(|| trace_json(&outcome)).transpose()?;
    let comparison = crate::compare::comparison_for(&request);
    send(Report { trace, comparison, ..report(&request, &outcome) })?;
    LAST_RUN.set(Some((request, outcome)));
    Ok(())
}

fn trace_json(outcome: &Outcome) -> Result<String, JsValue> {
    let trace = outcome.serialize(&Serializer::json_compatible())?;
    Ok(String::from(JSON::stringify_with_replacer_and_space(&trace, &JsValue::NULL, &2.into())?) + "\n")
}

struct Run {
    outcome: Outcome,
    timed_out: bool,
}

fn run_for(Request { program, question, .. }: &Request, milliseconds: u32) -> Run {
    let mut options = quadrinity_core::Options::default();
    options.trace = true;
    options.model = program.model;
    options.slots = program.slots;
    options.question.clone_from(question);
    let deadline = Date::now() + f64::from(milliseconds);
    let mut timed_out = false;
    let outcome = quadrinity_core::run(&program.source, &options, &mut || {
        timed_out |= Date::now() >= deadline;
        !timed_out
    });
    Run { outcome, timed_out }
}

/// Running out of the preview's time is no failure of the program's.
fn preview(request: &Request, mut outcome: Outcome) -> Report {
    outcome.events.pop_if(|event| matches!(event.kind, EventKind::Failed { .. }));
    outcome.diagnostics.retain(|diagnostic| diagnostic.kind != DiagnosticKind::Limit);
    Report { status: None, ..report(request, &outcome) }
}

fn report(request: &Request, outcome: &Outcome) -> Report {
    let is_in_question =
        |span: Span| request.question.is_some() && span.start as usize > request.program.source.len();
    let (question_problems, diagnostics) = outcome
        .diagnostics
        .iter()
        .cloned()
        .partition(|diagnostic| diagnostic.span.is_some_and(is_in_question));
    Report {
        program: request.program.clone(),
        question: request.question.clone(),
        options: request.options.clone(),
        status: Some(outcome.status),
        output: outcome.output.clone(),
        error_output: outcome.error_output.clone(),
        diagnostics,
        question_problems,
        answer: outcome.answer.clone(),
        diagram: quadrinity_diagram::internal::drawing(outcome, &request.program.source, &request.options),
        comparison: None,
        trace: None,
    }
}
