//! Opening several files or a folder as a project, and saving one.

use super::file_menu::open_file;
use super::keeper::{DocumentKeeper, Notice};
use crate::document::{Document, Program, with_line_feeds};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::Reflect;
use quadrinity_core::{Model, project};
use quadrinity_diagram::View;
use wasm_bindgen::prelude::*;
use yew::platform::spawn_local;

/// Files that are dropped anywhere on the page are opened. The editor does not get to paste them.
pub fn take_drops(keeper: DocumentKeeper) -> [EventListener; 2] {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    ["dragover", "drop"].map(|kind| {
        let keeper = keeper.clone();
        EventListener::new_with_options(&super::address::window(), kind, options, move |event| {
            let transfer = Reflect::get(event, &"dataTransfer".into()).unwrap_or_default();
            let types = Reflect::get(&transfer, &"types".into()).unwrap_or_default();
            if types.dyn_ref::<js_sys::Array>().is_some_and(|types| types.includes(&"Files".into(), 0)) {
                event.prevent_default();
                event.stop_propagation();
                if kind == "drop" {
                    open(&keeper, &keeper.host.dropped(&transfer));
                }
            }
        })
    })
}

/// `chosen` is a list of files, or of the entries of a drop.
pub fn open(keeper: &DocumentKeeper, chosen: &JsValue) {
    let (keeper, chosen) = (keeper.clone(), chosen.clone());
    spawn_local(async move {
        let is_wanted = Closure::new(|path: String| project::is_source(&path));
        let refuse = |reason: String| {
            keeper.notify(Some(Notice::Problem(format!("These files cannot be opened: {reason}."))))
        };
        match keeper.host.read_project(&chosen, &is_wanted).await.map(JsValue::dyn_into::<web_sys::File>) {
            Ok(Ok(lone)) => {
                let model = keeper.playground.borrow().program.model;
                open_file(keeper, lone, model).await
            }
            Ok(Err(files)) => match document(serde_wasm_bindgen::from_value(files).unwrap_or_default()) {
                Some(document) => keeper.go_to_new(document),
                None => refuse("there is no Raku module or program among them".into()),
            },
            Err(reason) => {
                refuse(reason.as_string().unwrap_or_else(|| "the browser could not read them".into()))
            }
        }
    });
}

/// The program is the one script that is outside any folder, or else one that loads each module.
fn document(mut files: Vec<(String, String)>) -> Option<Document> {
    let is_script = |path: &str| path.ends_with(".raku") && !path.contains('/');
    let script = files
        .iter()
        .position(|(path, _)| is_script(path))
        .filter(|_| files.iter().filter(|(path, _)| is_script(path)).count() == 1);
    let source = match script {
        Some(index) => files.remove(index).1,
        None => project::overview(files.iter().map(|(path, _)| path.as_str())),
    };
    let mut document = Document { view: View::Hierarchy, ..Document::new(&source, Model::Raku) };
    document.program.files.extend(files.into_iter().map(|(path, text)| (path, with_line_feeds(&text))));
    Some(document).filter(|document| !document.program.is_blank())
}

pub fn save(keeper: &DocumentKeeper, program: &Program) {
    let files = Vec::from_iter(
        program
            .files
            .iter()
            .map(|(path, text)| (path.as_str(), &**text))
            .chain([("program.raku", &*program.source)]),
    );
    keeper.host.save_project(serde_wasm_bindgen::to_value(&files).unwrap_throw());
}
