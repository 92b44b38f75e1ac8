//! The page's side of the worker: keeps one, gives it one request at a time, and replaces it.

use crate::Host;
use crate::protocol::{Report, Request, TIME_LIMIT_MILLISECONDS};
use crate::state::{Action, State};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};
use yew::prelude::*;

/// How long typing must pause before the program runs.
const TYPING_PAUSE_MILLISECONDS: u32 = 150;

/// The engine keeps its own time limit. This one is for a worker that is stuck outside it.
const SILENCE_LIMIT_MILLISECONDS: u32 = 3 * TIME_LIMIT_MILLISECONDS;

type Dispatcher = UseReducerDispatcher<State>;

/// Keeps a worker on the state's request, for as long as there is one.
#[hook]
pub fn use_runner(host: &Host, state: &UseReducerHandle<State>) {
    let slot = use_mut_ref(|| None::<Connection>);
    let (host, dispatcher) = (host.clone(), state.dispatcher());
    let wanted = state.request();
    let pause = if state.typing { TYPING_PAUSE_MILLISECONDS } else { 0 };

    use_effect_with((wanted, state.openings), move |(wanted, _)| {
        // Whatever the worker is still doing is no longer wanted.
        slot.borrow_mut().take_if(|connection| connection.busy.get());
        let timers = wanted.clone().map(|request| {
            let (watchdog, is_watched) = (dispatcher.clone(), host.shares_worker() != Some(true));
            let start = Timeout::new(pause, move || {
                if let Err(error) = send(&mut slot.borrow_mut(), &host, &dispatcher, &request) {
                    dispatcher.dispatch(Action::Crash(js_sys::Error::from(error).to_string().into()));
                }
            });
            let give_up = move || watchdog.dispatch(Action::Crash("it did not answer in time".to_owned()));
            (start, is_watched.then(|| Timeout::new(SILENCE_LIMIT_MILLISECONDS, give_up)))
        });
        move || drop(timers)
    });
}

fn send(
    slot: &mut Option<Connection>,
    host: &Host,
    dispatcher: &Dispatcher,
    request: &Request,
) -> Result<(), JsValue> {
    let connection = match slot {
        Some(connection) => connection,
        None => slot.insert(Connection::open(host, dispatcher)?),
    };
    connection.busy.set(true);
    connection.worker.post_message(&serde_wasm_bindgen::to_value(request)?)
}

/// A worker, which ends when this is dropped.
struct Connection {
    worker: Worker,
    /// A worker that died stays busy, so it gets replaced.
    busy: Rc<Cell<bool>>,
    _listeners: [EventListener; 2],
}

impl Connection {
    fn open(host: &Host, dispatcher: &Dispatcher) -> Result<Self, JsValue> {
        let worker = host.start_worker()?;
        let busy = Rc::new(Cell::new(false));
        let on_message = EventListener::new(&worker, "message", {
            let (busy, dispatcher) = (busy.clone(), dispatcher.clone());
            move |event| match serde_wasm_bindgen::from_value::<Report>(
                event.unchecked_ref::<MessageEvent>().data(),
            ) {
                Ok(report) => {
                    busy.set(report.status.is_none());
                    dispatcher.dispatch(Action::Receive(Rc::new(report)));
                }
                Err(error) => dispatcher.dispatch(Action::Crash(error.to_string())),
            }
        });
        let dispatcher = dispatcher.clone();
        let on_error = EventListener::new(&worker, "error", move |event| {
            let reason = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
            dispatcher.dispatch(Action::Crash(reason.unwrap_or_else(|| "it could not be loaded".to_owned())));
        });
        Ok(Self { worker, busy, _listeners: [on_message, on_error] })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
