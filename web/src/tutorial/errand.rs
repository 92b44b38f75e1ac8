//! What the tutorial asks of the engine. Each errand has a worker to itself, so it disturbs no run.

use crate::Host;
use crate::document::Program;
use crate::protocol::TIME_LIMIT_MILLISECONDS;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Date, Reflect};
use quadrinity_core::trace::Event;
use quadrinity_lessons::{Check, Examiner, Opening, Verdict};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value, to_value};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};
use yew::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub program: Program,
    pub task: Task,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// Each attempt has its own number, so that asking again runs again.
    Check {
        checks: Vec<Check>,
        attempt: u32,
    },
    FindStep(Opening),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Verdict(Verdict),
    Step(Option<usize>),
    /// The worker died, or never answered.
    Lost,
}

/// The worker's side.
pub fn run_errand(errand: JsValue) -> Result<JsValue, JsValue> {
    let Errand { program: Program { source, model, slots }, task } = from_value(errand)?;
    let deadline = Date::now() + f64::from(TIME_LIMIT_MILLISECONDS);
    let keep_going = &mut || Date::now() < deadline;
    let mut examiner = Examiner { source: &source, model, slots, kind_of: &kind_of, keep_going };
    Ok(to_value(&match task {
        Task::Check { checks, .. } => Reply::Verdict(examiner.check(&checks)),
        Task::FindStep(opening) => Reply::Step(examiner.find_step(&opening)),
    })?)
}

fn kind_of(event: &Event) -> String {
    let event = event.serialize(&Serializer::json_compatible()).unwrap_or_default();
    Reflect::get(&event, &"kind".into()).ok().and_then(|kind| kind.as_string()).unwrap_or_default()
}

/// The reply to `errand`, once it has come. A new errand ends the last.
#[hook]
pub fn use_errand(host: &Host, errand: Option<Errand>) -> Option<Reply> {
    let answered = use_state(|| None::<(Errand, Reply)>);
    let (host, setter) = (host.clone(), answered.setter());
    use_effect_with(errand.clone(), move |errand| {
        let messenger = errand.as_ref().and_then(|errand| {
            let asked = errand.clone();
            let deliver = Callback::from(move |reply| setter.set(Some((asked.clone(), reply))));
            Messenger::send(&host, errand, &deliver).map_err(|_| deliver.emit(Reply::Lost)).ok()
        });
        move || drop(messenger)
    });
    let (asked, reply) = answered.as_ref()?;
    (Some(asked) == errand.as_ref()).then(|| reply.clone())
}

/// A worker on an errand, which ends when it replies or when this is dropped.
struct Messenger {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Messenger {
    fn send(host: &Host, errand: &Errand, deliver: &Callback<Reply>) -> Result<Self, JsValue> {
        let worker = host.start_worker()?;
        let (lost, delivered, finished) = (deliver.reform(|()| Reply::Lost), deliver.clone(), worker.clone());
        let on_error = lost.clone();
        // The engine keeps its own time limit. This one is for a worker that is stuck outside it.
        let watchdog = Timeout::new(3 * TIME_LIMIT_MILLISECONDS, move || lost.emit(()));
        let on_message = EventListener::once(&worker, "message", move |event| {
            drop(watchdog);
            finished.terminate();
            delivered.emit(from_value(event.unchecked_ref::<MessageEvent>().data()).unwrap_or(Reply::Lost));
        });
        let _listeners = [on_message, EventListener::once(&worker, "error", move |_| on_error.emit(()))];
        // `js/worker.ts` knows an errand by the array around it.
        let messenger = Self { worker, _listeners };
        messenger.worker.post_message(&Array::of1(&to_value(errand)?))?;
        Ok(messenger)
    }
}

impl Drop for Messenger {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
