//! The page's way to a worker. `js/queue.ts` is the other side.

use crate::Host;
use crate::protocol::EngineName;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

type OnReply = Closure<dyn Fn(JsValue)>;
type OnFailure = Closure<dyn Fn(String, bool)>;

#[wasm_bindgen]
extern "C" {
    type Port;

    #[wasm_bindgen(method)]
    fn connect(this: &Host, on_reply: &OnReply, on_failure: &OnFailure) -> Port;
    #[wasm_bindgen(method)]
    fn send(this: &Port, engine: &str, job: &str, body: &JsValue);
    #[wasm_bindgen(method)]
    fn close(this: &Port);
}

/// Why a job got no last reply.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub reason: String,
    /// If not, it is the download that failed.
    pub was_loaded: bool,
}

/// Dropping it abandons whatever the worker is doing for it.
pub struct WorkerConnection {
    port: Port,
    _listeners: (OnReply, OnFailure),
}

impl WorkerConnection {
    pub fn open(
        host: &Host,
        on_reply: impl Fn(JsValue) + 'static,
        on_failure: impl Fn(Failure) + 'static,
    ) -> Self {
        let on_reply = OnReply::new(on_reply);
        let on_failure = OnFailure::new(move |reason, was_loaded| on_failure(Failure { reason, was_loaded }));
        Self { port: host.connect(&on_reply, &on_failure), _listeners: (on_reply, on_failure) }
    }

    /// `job` names a function that the engine exports.
    pub fn send(&self, engine: EngineName, job: &str, body: &JsValue) {
        self.port.send(engine.file_stem(), job, body);
    }

    /// Has the whole engine do a job that has one reply, or says in a clause why it could not.
    pub async fn ask(host: &Host, job: &str, body: &JsValue) -> Result<JsValue, String> {
        let mut connection = None;
        let reply = Promise::new(&mut |resolve, reject| {
            let on_reply = move |reply| drop(resolve.call1(&JsValue::NULL, &reply));
            let on_failure = move |failure: Failure| {
                let reason = match failure.was_loaded {
                    true => "the engine broke down, which is a fault in Quadrinity",
                    false => {
                        "the engine could not be loaded. Check the connection and try again, or reload the page"
                    }
                };
                reject.call1(&JsValue::NULL, &reason.into()).ok();
            };
            connection.insert(Self::open(host, on_reply, on_failure)).send(EngineName::Whole, job, body);
        });
        JsFuture::from(reply).await.map_err(|reason| reason.as_string().unwrap_or_default())
    }
}

impl Drop for WorkerConnection {
    fn drop(&mut self) {
        self.port.close();
    }
}
