//! The playground inside `<quadrinity-playground>`. `js/embed/` does all that concerns the host page.

use crate::components::{Playground, use_playground};
use crate::document::{Document, Program};
use crate::route::{plain_document, plain_fields};
use crate::state::{Action, Progress, State};
use crate::{EditorHandle, Host};
use quadrinity_core::Diagnostic;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{Element, UrlSearchParams};
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The element's side, which `js/page.d.ts` describes.
    #[derive(Clone, PartialEq)]
    pub type EmbedOwner;

    #[wasm_bindgen(method, getter)]
    fn start(this: &EmbedOwner) -> String;
    #[wasm_bindgen(method)]
    fn changed(this: &EmbedOwner, fields: JsValue);
    #[wasm_bindgen(method)]
    fn ended(this: &EmbedOwner, ending: JsValue);
}

/// Fills `root` with what `fields` describe, as in a `#code=` link. Gives the function that takes it away.
pub fn mount_embed(
    root: Element,
    host: Host,
    owner: EmbedOwner,
    fields: &UrlSearchParams,
) -> Result<JsValue, String> {
    let document = plain_document(&fields.get("code").unwrap_or_default(), &|name| fields.get(name))?;
    let app = yew::Renderer::<Embed>::with_root_and_props(root, Props { host, owner, document }).render();
    Ok(Closure::once_into_js(move || app.destroy()))
}

#[derive(PartialEq, Properties)]
struct Props {
    host: Host,
    owner: EmbedOwner,
    document: Document,
}

#[component]
fn Embed(Props { host, owner, document }: &Props) -> Html {
    let editor = use_memo((), |()| EditorHandle::default());
    let pane = use_playground(host, &editor, || document.clone());
    let state = &pane.state;

    // The document may hold the reader's edits, and Reset goes back to the author's text.
    let (dispatcher, program) = (state.dispatcher(), state.program.clone());
    use_effect_with(owner.clone(), move |owner| {
        let start = Program { slots: program.slots, ..Program::new(&owner.start(), program.model) };
        dispatcher.dispatch(Action::Resume(start.into()));
    });
    use_effect_with((owner.clone(), state.document()), |(owner, document)| {
        owner.changed(to_js(&plain_fields(document)))
    });
    use_ending(owner, state);
    html! { <Playground {pane} /> }
}

#[derive(Serialize)]
struct Ending<'a> {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    status: JsValue,
    source: &'a str,
    output: &'a str,
    error_output: &'a str,
    diagnostics: &'a [Diagnostic],
}

/// Tells the owner of each run's end. Another view of a finished run, or a question about it, is no new run.
#[hook]
fn use_ending(owner: &EmbedOwner, state: &UseReducerHandle<State>) {
    let finished = use_mut_ref(|| None::<Program>);
    let (owner, state) = (owner.clone(), state.clone());
    use_effect_with((state.progress.clone(), state.report.clone()), move |(progress, _)| {
        let report = state.current_report();
        let status = match progress {
            Progress::Running => return,
            Progress::Finished if finished.borrow().as_ref() == Some(&state.program) => return,
            Progress::Finished => to_js(&report.and_then(|report| report.status)),
            Progress::Stopped => "stopped".into(),
            Progress::Crashed(_) => "crashed".into(),
        };
        finished.replace((*progress == Progress::Finished).then(|| state.program.clone()));
        owner.ended(to_js(&Ending {
            status,
            source: &state.program.source,
            output: report.map_or("", |report| &report.printed.output),
            error_output: report.map_or("", |report| &report.printed.errors),
            diagnostics: report.map_or(&[], |report| &report.diagnostics),
        }));
    });
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}
