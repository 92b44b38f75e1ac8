//! What the tutorial asks of the engine.

use crate::Host;
use crate::document::Program;
use crate::line::Line;
use crate::protocol::{EngineName, TIME_LIMIT_MILLISECONDS, pack, unpack};
use js_sys::{Date, Reflect};
use quadrinity_core::trace::Event;
use quadrinity_lessons::{Check, Examiner, Opening, Verdict};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;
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
    /// The engine did not load, died, or never answered.
    Lost,
}

/// The worker's side.
pub fn run_errand(errand: JsValue) -> Result<JsValue, JsValue> {
    let Errand { program: Program { source, model, slots }, task } = unpack(errand)?;
    let deadline = Date::now() + f64::from(TIME_LIMIT_MILLISECONDS);
    let keep_going = &mut || Date::now() < deadline;
    let mut examiner = Examiner { source: &source, model, slots, kind_of: &kind_of, keep_going };
    Ok(pack(&match task {
        Task::Check { checks, .. } => Reply::Verdict(examiner.check(&checks)),
        Task::FindStep(opening) => Reply::Step(examiner.find_step(&opening)),
    }))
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
    let is_answered = answered.as_ref().is_some_and(|(asked, _)| Some(asked) == errand.as_ref());
    use_effect_with(errand.filter(|_| !is_answered), move |errand| {
        let line = errand.as_ref().map(|errand| {
            let asked = errand.clone();
            let deliver = Callback::from(move |reply| setter.set(Some((asked.clone(), reply))));
            let lose = deliver.clone();
            let on_reply = move |reply| deliver.emit(unpack(reply).unwrap_or(Reply::Lost));
            let line = Line::open(&host, on_reply, move |_| lose.emit(Reply::Lost));
            line.send(EngineName::Whole, "errand", &pack(errand));
            line
        });
        move || drop(line)
    });
    answered.as_ref().filter(|_| is_answered).map(|(_, reply)| reply.clone())
}
