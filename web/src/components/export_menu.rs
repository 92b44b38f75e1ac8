//! Saves the picture at the current step, or the whole trace.

use super::PaneProps;
use super::menu::{Menu, menu_item};
use crate::Host;
use crate::connection::WorkerConnection;
use crate::export::{Export, Format};
use crate::protocol::pack;
use crate::state::State;
use quadrinity_diagram::internal::Look;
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
    let anchor = use_node_ref();
    let remark = use_state_eq(String::new);
    let item = |file: &'static FileType| {
        let (state, host, remark, anchor) = (state.clone(), host.clone(), remark.setter(), anchor.clone());
        let start = move |_| {
            let (name, order) = order(&state, file, is_dark(&anchor));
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
                if state.shot.is_some() {
                    <h2>{ "The graph at this step" }</h2>
                    for file in &PICTURES { { item(file) } }
                }
                <h2 ref={&anchor}>{ "The whole run" }</h2>
                { item(&TRACE) }
            </Menu>
            if !remark.is_empty() { <p class="aside remark" role="alert">{ remark.as_str() }</p> }
        </>
    }
}

/// The page or the element decides the theme, and marks it with the class that the picture's styles go by.
fn is_dark(anchor: &NodeRef) -> bool {
    anchor.cast::<web_sys::Element>().is_some_and(|anchor| matches!(anchor.closest(".qd-dark"), Ok(Some(_))))
}

/// The file's name, and what asks the engine for its text.
fn order(state: &State, file: &FileType, is_dark: bool) -> (String, JsValue) {
    let (stem, export) = match (&state.shot, file.format) {
        (Some(shot), Some(format)) => {
            let (sketch, look) = (shot.sketch(), Look { is_dark, ..shot.look.clone() });
            (sketch.view.name(), Export::Picture { sketch, look, format })
        }
        _ => ("trace", Export::Trace(state.full_request())),
    };
    (format!("{stem}.{}", file.extension), pack(&export))
}

async fn save(host: &Host, name: &str, file: &FileType, order: &JsValue) -> Result<(), String> {
    let text = WorkerConnection::ask(host, "exportFile", order).await;
    let text = text.map_err(|reason| format!("Nothing was exported: {reason}."))?;
    let saved = host.save_export(name, file.media_type, text).await;
    saved.map_err(|_| "This browser could not draw the PNG. Try SVG.".to_owned())
}
