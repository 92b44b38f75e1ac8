//! Keeps a worker on the playground's request, one request at a time.

use crate::Host;
use crate::connection::{Failure, WorkerConnection};
use crate::protocol::{Reply, Request, pack, unpack};
use crate::state::{Action, State};
use gloo_timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

/// How long typing must pause before the program runs.
const TYPING_PAUSE_MILLISECONDS: u32 = 150;

#[hook]
pub fn use_runner(host: &Host, state: &UseReducerHandle<State>) {
    let slot = use_mut_ref(|| None::<Runner>);
    let (host, dispatcher) = (host.clone(), state.dispatcher());
    let pause = if state.typing { TYPING_PAUSE_MILLISECONDS } else { 0 };

    use_effect_with((state.request(), state.openings), move |(wanted, _)| {
        // Whatever the worker is still doing is no longer wanted.
        slot.borrow_mut().take_if(|runner| runner.is_busy.get());
        let start = wanted.clone().map(|request| {
            Timeout::new(pause, move || {
                slot.borrow_mut().get_or_insert_with(|| Runner::new(&host, dispatcher)).start(&request);
            })
        });
        move || drop(start)
    });
}

struct Runner {
    connection: WorkerConnection,
    /// One whose worker died stays busy, so it gets replaced.
    is_busy: Rc<Cell<bool>>,
}

impl Runner {
    fn new(host: &Host, dispatcher: UseReducerDispatcher<State>) -> Self {
        let is_busy = Rc::new(Cell::new(false));
        let (still_busy, receiver) = (is_busy.clone(), dispatcher.clone());
        let on_reply = move |bytes| match unpack(bytes) {
            Ok(Reply::Printed(printed)) => receiver.dispatch(Action::Hear(Rc::new(printed))),
            Ok(Reply::Report(report)) => {
                still_busy.set(report.status.is_none() && !report.needs_whole_engine);
                receiver.dispatch(Action::Receive(report.into()));
            }
            Err(reason) => {
                receiver.dispatch(Action::Crash(Failure { reason: reason.into(), was_loaded: true }))
            }
        };
        let on_failure = move |failure| dispatcher.dispatch(Action::Crash(failure));
        Self { connection: WorkerConnection::open(host, on_reply, on_failure), is_busy }
    }

    fn start(&self, request: &Request) {
        self.is_busy.set(true);
        self.connection.send(request.engine(), "answer", &pack(request));
    }
}
