//! Saves the picture at the current step, or the whole trace.

use super::PaneProps;
use super::menu::{Menu, menu_item};
use crate::Host;
use crate::export::{Export, Format};
use crate::line::Line;
use crate::protocol::pack;
use crate::state::State;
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
    let remark = use_state_eq(String::new);
    let item = |file: &'static FileType| {
        let (state, host, remark) = (state.clone(), host.clone(), remark.setter());
        let start = move |_| {
            let (name, order) = order(&state, file);
            let (host, remark) = (host.clone(), remark.clone());
            remark.set("Exporting…".to_owned());
            spawn_local(async move {
                remark.set(save(&host, &name, file, &order).await.err().unwrap_or_default())
            });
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

async fn save(host: &Host, name: &str, file: &FileType, order: &JsValue) -> Result<(), String> {
    let text = Line::ask(host, "exportFile", order).await;
    let text = text.map_err(|reason| format!("Nothing was exported: {reason}"))?;
    let saved = host.save_export(name, file.media_type, text).await;
    saved.map_err(|_| "This browser could not draw the PNG. Try SVG.".to_owned())
}
