//! Saves the picture at the current step, or the whole trace.

use super::menu::{Menu, menu_item};
use super::{PaneProps, on};
use crate::state::Action;
use quadrinity_diagram::internal::Drawing;
use yew::platform::spawn_local;
use yew::prelude::*;

const MENU: &str = "export-menu";

#[component]
pub fn ExportMenu(PaneProps { state, host, .. }: &PaneProps) -> Html {
    let saver = host.clone();
    use_effect_with(state.report.clone(), move |report| {
        if let Some(trace) = report.as_ref().and_then(|report| report.trace.as_ref()) {
            saver.save("trace.json", "application/json", trace);
        }
    });
    let png_failed = use_state_eq(|| false);

    let step = state.step;
    let text_item = |label, extension: &'static str, media_type, write: fn(&Drawing, usize) -> String| {
        let (host, picture) = (host.clone(), state.picture.clone());
        let save = move |_| {
            if let Some(diagram) = picture.as_ref().map(|picture| &picture.diagram) {
                host.save(&format!("{}.{extension}", diagram.view.name()), media_type, &write(diagram, step));
            }
        };
        menu_item(MENU, label, save.into())
    };
    let (host, picture, failed) = (host.clone(), state.picture.clone(), png_failed.setter());
    let save_png = move |_| {
        let Some(diagram) = picture.as_ref().map(|picture| &picture.diagram) else { return };
        let (name, svg) = (format!("{}.png", diagram.view.name()), diagram.to_svg(step));
        let (host, failed) = (host.clone(), failed.clone());
        spawn_local(async move { failed.set(host.save_png(&name, &svg).await.is_err()) });
    };
    html! {
        <>
            <Menu id={MENU} label="Export">
                if state.picture.is_some() {
                    <h2>{ "The graph at this step" }</h2>
                    { text_item("SVG", "svg", "image/svg+xml", Drawing::to_svg) }
                    { menu_item(MENU, "PNG", save_png.into()) }
                    { text_item("Graphviz DOT", "dot", "text/vnd.graphviz", Drawing::to_dot) }
                    { text_item("Mermaid", "mmd", "text/plain", Drawing::to_mermaid) }
                }
                <h2>{ "The whole run" }</h2>
                { menu_item(MENU, "Trace as JSON", on(state, Action::SaveTrace)) }
            </Menu>
            if *png_failed { <p class="aside" role="alert">{ "This browser could not draw the PNG. Try SVG." }</p> }
        </>
    }
}
