//! Saves the picture at the current step, or the whole trace.

use super::PaneProps;
use super::menu::{Menu, menu_item};
use crate::export::{Export, Format};
use crate::line::{Failure, Line};
use crate::protocol::{EngineName, pack};
use crate::state::State;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::platform::spawn_local;
use yew::prelude::*;

const MENU: &str = "export-menu";

struct FileType {
    label: &'static str,
    extension: &'static str,
    media_type: &'static str,
    /// Absent for the trace.
    format: Option<Format>,
}

const PICTURES: [FileType; 4] = [
    FileType { label: "SVG", extension: "svg", media_type: "image/svg+xml", format: Some(Format::Svg) },
    FileType { label: "PNG", extension: "png", media_type: "image/png", format: Some(Format::Svg) },
    FileType {
        label: "Graphviz DOT",
        extension: "dot",
        media_type: "text/vnd.graphviz",
        format: Some(Format::Dot),
    },
    FileType { label: "Mermaid", extension: "mmd", media_type: "text/plain", format: Some(Format::Mermaid) },
];

const TRACE: FileType =
    FileType { label: "Trace as JSON", extension: "json", media_type: "application/json", format: None };

#[component]
pub fn ExportMenu(PaneProps { state, host, .. }: &PaneProps) -> Html {
    let line = use_mut_ref(|| None::<Line>);
    let remark = use_state_eq(String::new);
    let item = |file: &'static FileType| {
        let (state, host, line, remark) = (state.clone(), host.clone(), line.clone(), remark.setter());
        let start = move |_| {
            let (name, order) = order(&state, file);
            let (used, teller) = (Rc::downgrade(&line), remark.clone());
            let finish = Callback::from(move |text: String| {
                used.upgrade().map(|line| line.take());
                teller.set(text);
            });
            let (saver, fail) = (host.clone(), finish.clone());
            let on_reply = move |text: JsValue| {
                let (host, name, finish) = (saver.clone(), name.clone(), finish.clone());
                spawn_local(async move {
                    let saved = host.save_export(&name, file.media_type, text).await;
                    finish.emit(
                        if saved.is_ok() { "" } else { "This browser could not draw the PNG. Try SVG." }
                            .into(),
                    );
                });
            };
            let on_failure =
                move |Failure { reason, .. }| fail.emit(format!("Nothing was exported: {reason}"));
            remark.set("Exporting…".to_owned());
            line.borrow_mut().insert(Line::open(&host, on_reply, on_failure)).send(
                EngineName::Whole,
                "exportFile",
                &order,
            );
        };
        menu_item(MENU, file.label, start.into())
    };
    html! {
        <>
            <Menu id={MENU} label="Export">
                if state.picture.is_some() {
                    <h2>{ "The graph at this step" }</h2>
                    for file in &PICTURES { { item(file) } }
                }
                <h2>{ "The whole run" }</h2>
                { item(&TRACE) }
            </Menu>
            if !remark.is_empty() { <p class="aside" role="alert">{ remark.as_str() }</p> }
        </>
    }
}

/// The file's name, and what asks the engine for its text.
fn order(state: &State, file: &FileType) -> (String, JsValue) {
    let (stem, export) = match (&state.picture, file.format) {
        (Some(picture), Some(format)) => {
            let drawing = &picture.diagram;
            (drawing.view.name(), Export::Picture { drawing, step: state.step, format })
        }
        _ => ("trace", Export::Trace(state.full_request())),
    };
    (format!("{stem}.{}", file.extension), pack(&export))
}
