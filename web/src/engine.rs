//! The worker's side: runs a program and sketches a view of it.

use crate::protocol::{Printed, Reply};
use crate::protocol::{Report, Request, TIME_LIMIT_MILLISECONDS, pack, unpack};
use js_sys::{Date, Function};
use quadrinity_core::Progress;
use quadrinity_core::trace::EventKind;
use quadrinity_core::{DiagnosticKind, Options, Outcome, Question, Span};
use quadrinity_diagram::internal::compare::Comparison;
use quadrinity_diagram::internal::{Fix, fixes, may_be_fixed};
use quadrinity_diagram::internal::{Hint, Sketch, call_hint, raku_sketch, sketch};
use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use wasm_bindgen::JsValue;

/// A busy worker hears no messages, so the page can only stop it by ending it. A program that needs
/// longer than this is therefore reported as far as it got, and then run again in full.
const PREVIEW_MILLISECONDS: u32 = 600;

const TELLING_MILLISECONDS: f64 = 100.0;
/// For each run that tries a fix.
const FIX_MILLISECONDS: f64 = 200.0;

thread_local! {
    /// The last finished run, so that another view of it needs only a sketch.
    static LAST_RUN: RefCell<Option<(Request, Outcome)>> = const { RefCell::new(None) };
}

/// A wasm file holds only the code that its engine refers to.
pub struct Engine {
    run: fn(&str, &Options, &mut dyn FnMut() -> bool) -> Outcome,
    sketch: fn(&Outcome, &str, &quadrinity_diagram::Options) -> Sketch,
    compare: fn(&Request) -> Option<Comparison>,
    fixes: fn(&Request, &Outcome) -> Vec<Fix>,
    is_small: bool,
}

/// Answers the requests that [`Request::engine`] gives it.
pub const RAKU: Engine = Engine {
    run: quadrinity_core::run_raku,
    sketch: raku_sketch,
    compare: |_| None,
    fixes: |_, _| Vec::new(),
    is_small: true,
};

pub const WHOLE: Engine = Engine {
    run: quadrinity_core::run,
    sketch,
    compare: crate::compare::comparison_for,
    fixes: fixes_for,
    is_small: false,
};

impl Engine {
    /// Calls `send` with each [`Report`] that answers the [`Request`], and with whether it is the last.
    pub fn answer(&self, request: JsValue, send: &Function) -> Result<(), JsValue> {
        let request: Request = unpack(request)?;
        let send = |reply: Reply| {
            let is_last = matches!(&reply, Reply::Report(report) if report.status.is_some() || report.needs_whole_engine);
            send.call2(&JsValue::NULL, &pack(&reply), &is_last.into())
        };
        let known = LAST_RUN
            .take()
            .filter(|(last, _)| last.program == request.program && last.question == request.question);
        let outcome = match known {
            Some((_, outcome)) => outcome,
            None => match self.run_for(&request, PREVIEW_MILLISECONDS) {
                Run { outcome, timed_out: false } => outcome,
                Run { outcome, timed_out: true } => {
                    send(Reply::Report(Box::new(self.preview(&request, outcome))))?;
                    self.run_telling(&request, TIME_LIMIT_MILLISECONDS, &|printed| {
                        drop(send(Reply::Printed(printed)))
                    })
                    .outcome
                }
            },
        };
        let was_refused = outcome.diagnostics.iter().any(|it| it.kind == DiagnosticKind::NotSupported);
        if self.is_small && was_refused {
            let report = Report { needs_whole_engine: true, ..self.preview(&request, outcome) };
            return send(Reply::Report(Box::new(report))).map(drop);
        }
        let (comparison, fixes) = ((self.compare)(&request), (self.fixes)(&request, &outcome));
        send(Reply::Report(Box::new(Report { comparison, fixes, ..self.report(&request, &outcome) })))?;
        LAST_RUN.set(Some((request, outcome)));
        Ok(())
    }

    pub(crate) fn run_for(&self, request: &Request, milliseconds: u32) -> Run {
        self.run_telling(request, milliseconds, &drop)
    }

    /// Calls `tell` now and then while the output grows.
    fn run_telling(&self, request: &Request, milliseconds: u32, tell: &dyn Fn(Printed)) -> Run {
        let (mut options, listener) = (options_for(request), Arc::new(Browser::default()));
        options.host = Some(listener.clone());
        let (deadline, mut timed_out) = (Date::now() + f64::from(milliseconds), false);
        let (mut next_telling, mut told) = (Date::now() + TELLING_MILLISECONDS, 0);
        let outcome = (self.run)(&request.program.source, &options, &mut || {
            let now = Date::now();
            if now > next_telling
                && let Ok(printed) = listener.printed.lock()
                && printed.bytes() > told
            {
                (next_telling, told) = (now + TELLING_MILLISECONDS, printed.bytes());
                tell(printed.clone());
            }
            timed_out |= now >= deadline;
            !timed_out
        });
        Run { outcome, timed_out }
    }

    /// Running out of the preview's time, or of the small engine, is no failure of the program's.
    fn preview(&self, request: &Request, mut outcome: Outcome) -> Report {
        outcome.events.pop_if(|event| matches!(event.kind, EventKind::Failed { .. }));
        outcome.diagnostics.retain(|diagnostic| diagnostic.kind == DiagnosticKind::Warning);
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
            needs_whole_engine: false,
            printed: Printed {
                output: outcome.output.clone(),
                errors: outcome.error_output.clone(),
                error_places: outcome.error_places.clone(),
            },
            fixes: Vec::new(),
            may_be_fixed: self.is_small && may_be_fixed(outcome),
            diagnostics,
            question_problems,
            answer: outcome.answer.clone(),
            sketch: (self.sketch)(outcome, &request.program.source, &request.options),
            comparison: None,
        }
    }
}

/// The request for the first example, and then its reply. The site has them ready, so a new reader waits for no engine.
pub fn first_answer() -> Vec<u8> {
    let (example, source) = crate::examples::Example::first();
    let document = example.document(source);
    let request = Request::new(document.program, quadrinity_diagram::Options::new(document.view));
    let report = WHOLE.report(&request, &WHOLE.run_for(&request, TIME_LIMIT_MILLISECONDS).outcome);
    postcard::to_allocvec(&(request, Reply::Report(Box::new(report)))).unwrap_or_default()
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

fn options_for(Request { program, question, .. }: &Request) -> Options {
    let mut options = Options::default();
    options.trace = true;
    options.model = program.model;
    options.slots = program.slots;
    options.question.clone_from(question);
    options.study.clone_from(&program.study);
    options.files.extend(program.files.iter().map(|(path, text)| (path.clone(), text.to_string())));
    options.host = Some(Arc::new(Browser::default()));
    options
}

fn fixes_for(request: &Request, outcome: &Outcome) -> Vec<Fix> {
    fixes(outcome, &request.program.source, &options_for(request), &mut |source, options| {
        let deadline = Date::now() + FIX_MILLISECONDS;
        quadrinity_core::run(source, options, &mut || Date::now() < deadline)
    })
}

#[derive(Debug, Default)]
pub(crate) struct Browser {
    /// As much as the page would show.
    printed: Mutex<Printed>,
}

impl quadrinity_core::Host for Browser {
    fn now(&self) -> Option<f64> {
        Some(Date::now() / 1000.0)
    }

    fn hear(&self, progress: Progress) {
        let Some(mut printed) = self.printed.lock().ok().filter(|it| it.bytes() <= Printed::SHOWN_BYTES)
        else {
            return;
        };
        match progress {
            Progress::Output(text) => printed.output.push_str(text),
            Progress::ErrorOutput(text) => {
                printed.errors.push_str(text);
                let place = (printed.output.len() as u32, printed.errors.len() as u32);
                printed.error_places.push(place);
            }
            _ => {}
        }
    }
}
