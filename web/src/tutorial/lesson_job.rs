//! What the tutorial asks of the engine.

use crate::Host;
use crate::connection::WorkerConnection;
use crate::document::Program;
use crate::protocol::{EngineName, TIME_LIMIT_MILLISECONDS, pack, unpack};
use js_sys::{Date, Reflect};
use quadrinity_core::trace::Event;
use quadrinity_lessons::{Check, Examiner, Opening, Verdict};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LessonJob {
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
pub fn run_lesson_job(job: JsValue) -> Result<JsValue, JsValue> {
    let LessonJob { program: Program { source, model, slots, .. }, task } = unpack(job)?;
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

/// The reply to `job`, once it has come. A new job ends the last.
#[hook]
pub fn use_lesson_job(host: &Host, job: Option<LessonJob>) -> Option<Reply> {
    let answered = use_state(|| None::<(LessonJob, Reply)>);
    let (host, setter) = (host.clone(), answered.setter());
    let is_answered = answered.as_ref().is_some_and(|(asked, _)| Some(asked) == job.as_ref());
    use_effect_with(job.filter(|_| !is_answered), move |job| {
        let connection = job.as_ref().map(|job| {
            let asked = job.clone();
            let deliver = Callback::from(move |reply| setter.set(Some((asked.clone(), reply))));
            let lose = deliver.clone();
            let on_reply = move |reply| deliver.emit(unpack(reply).unwrap_or(Reply::Lost));
            let connection = WorkerConnection::open(&host, on_reply, move |_| lose.emit(Reply::Lost));
            connection.send(EngineName::Whole, "lessonJob", &pack(job));
            connection
        });
        move || drop(connection)
    });
    answered.as_ref().filter(|_| is_answered).map(|(_, reply)| reply.clone())
}
