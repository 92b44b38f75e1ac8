//! The editor, with the run's errors and the current step marked in it.

use super::PaneProps;
use super::parts::icon_button;
use crate::Host;
use crate::state::Action;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    pub pane: PaneProps,
}

#[component]
pub fn EditorPane(Props { host, pane: PaneProps { state, editor } }: &Props) -> Html {
    let parent = use_node_ref();
    {
        let (host, parent, source, dispatcher) =
            (host.clone(), parent.clone(), state.source.clone(), state.dispatcher());
        use_effect_with(editor.clone(), move |editor| {
            if let Some(parent) = parent.cast() {
                let on_change = Callback::from(move |text| dispatcher.dispatch(Action::Edit(text)));
                editor.attach(&host, &parent, &source, on_change);
            }
            let editor = editor.clone();
            move || editor.detach()
        });
    }
    use_effect_with((editor.clone(), state.report.clone()), |(editor, report)| {
        if let Some(report) = report {
            editor.underline(&report.source, &report.diagnostics);
        }
    });
    let place = (editor.clone(), state.picture.clone(), state.step, state.stepped);
    use_effect_with(place, |(editor, picture, step, stepped)| {
        if let Some(picture) = picture {
            let span = picture.diagram.step(*step).and_then(|step| step.span);
            editor.highlight(&picture.source, span, *stepped);
        }
    });

    let editor = editor.clone();
    html! {
        <section class="pane editor-pane" aria-label="Program">
            <div class="pane-bar">
                <h2>{ "Program" }</h2>
                <span class="aside">{ "runs as you type" }</span>
                { icon_button("Undo", "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", (move |_| editor.undo()).into()) }
            </div>
            <div class="editor" ref={parent} />
        </section>
    }
}
