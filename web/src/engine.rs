//! The worker's side: runs a program and sketches a view of it.

use crate::protocol::{Report, Request, TIME_LIMIT_MILLISECONDS, pack, unpack};
use js_sys::{Date, Function};
use quadrinity_core::trace::EventKind;
use quadrinity_core::{DiagnosticKind, Options, Outcome, Question, Span};
use quadrinity_diagram::internal::compare::Comparison;
use quadrinity_diagram::internal::{Hint, Sketch, call_hint, raku_sketch, sketch};
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// A busy worker hears no messages, so the page can only stop it by ending it. A program that needs
/// longer than this is therefore reported as far as it got, and then run again in full.
const PREVIEW_MILLISECONDS: u32 = 600;

thread_local! {
    /// The last finished run, so that another view of it needs only a sketch.
    static LAST_RUN: RefCell<Option<(Request, Outcome)>> = const { RefCell::new(None) };
}

/// A wasm file holds only the code that its engine refers to.
pub struct Engine {
    run: fn(&str, &Options, &mut dyn FnMut() -> bool) -> Outcome,
    sketch: fn(&Outcome, &str, &quadrinity_diagram::Options) -> Sketch,
    compare: fn(&Request) -> Option<Comparison>,
    is_small: bool,
}

/// Answers the requests that [`Request::engine`] gives it.
pub const RAKU: Engine =
    Engine { run: quadrinity_core::run_raku, sketch: raku_sketch, compare: |_| None, is_small: true };

pub const WHOLE: Engine =
    Engine { run: quadrinity_core::run, sketch, compare: crate::compare::comparison_for, is_small: false };

impl Engine {
    /// Calls `send` with each [`Report`] that answers the [`Request`], and with whether it is the last.
    pub fn answer(&self, request: JsValue, send: &Function) -> Result<(), JsValue> {
        let request: Request = unpack(request)?;
        let send =
            |report: Report| send.call2(&JsValue::NULL, &pack(&report), &report.status.is_some().into());

        let known = LAST_RUN
            .take()
            .filter(|(last, _)| last.program == request.program && last.question == request.question);
        let outcome = match known {
            Some((_, outcome)) => outcome,
            None => match self.run_for(&request, PREVIEW_MILLISECONDS) {
                Run { outcome, timed_out: false } => outcome,
                Run { outcome, timed_out: true } => {
                    send(self.preview(&request, outcome))?;
                    self.run_for(&request, TIME_LIMIT_MILLISECONDS).outcome
                }
            },
        };
        send(Report { comparison: (self.compare)(&request), ..self.report(&request, &outcome) })?;
        LAST_RUN.set(Some((request, outcome)));
        Ok(())
    }

    pub(crate) fn run_for(&self, Request { program, question, .. }: &Request, milliseconds: u32) -> Run {
        let mut options = Options::default();
        options.trace = true;
        options.model = program.model;
        options.slots = program.slots;
        options.question.clone_from(question);
        options.study.clone_from(&program.study);
        options.files.extend(program.files.iter().map(|(path, text)| (path.clone(), text.to_string())));
        options.host = Some(std::sync::Arc::new(BrowserClock));
        let deadline = Date::now() + f64::from(milliseconds);
        let mut timed_out = false;
        let outcome = (self.run)(&program.source, &options, &mut || {
            timed_out |= Date::now() >= deadline;
            !timed_out
        });
        Run { outcome, timed_out }
    }

    /// Running out of the preview's time is no failure of the program's.
    fn preview(&self, request: &Request, mut outcome: Outcome) -> Report {
        outcome.events.pop_if(|event| matches!(event.kind, EventKind::Failed { .. }));
        outcome.diagnostics.retain(|diagnostic| diagnostic.kind != DiagnosticKind::Limit);
        Report { status: None, ..self.report(request, &outcome) }
    }

    fn report(&self, request: &Request, outcome: &Outcome) -> Report {
        let is_in_question = |span: Span| {
            request.question.is_some()
                && span.start as usize > request.program.source.len()
                && outcome.file_at(span).is_none()
        };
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
            is_from_small_engine: self.is_small,
            output: outcome.output.clone(),
            error_output: outcome.error_output.clone(),
            diagnostics,
            question_problems,
            answer: outcome.answer.clone(),
            sketch: (self.sketch)(outcome, &request.program.source, &request.options),
            comparison: None,
        }
    }
}

/// Gives the [`Hint`], if any, for the call at the place that a [`Request`] asks about.
pub fn describe(request: JsValue) -> Result<JsValue, JsValue> {
    let request: Request = unpack(request)?;
    let (source, outcome) = (&request.program.source, WHOLE.run_for(&request, PREVIEW_MILLISECONDS).outcome);
    let name = match request.question {
        Some(Question::Place(place)) => source.get(place.start as usize..place.end as usize),
        _ => None,
    };
    let hint: Option<Hint> = name.and_then(|name| call_hint(&outcome, source, name));
    Ok(pack(&hint))
}

pub(crate) struct Run {
    pub outcome: Outcome,
    timed_out: bool,
}

#[derive(Debug)]
pub(crate) struct BrowserClock;

impl quadrinity_core::Host for BrowserClock {
    fn now(&self) -> Option<f64> {
        Some(Date::now() / 1000.0)
    }
}
