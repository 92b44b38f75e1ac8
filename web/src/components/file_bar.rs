//! Switches between the files of a project, and adds, renames and removes them.

use super::on;
use crate::state::{Action, FileAction, State};
use quadrinity_core::project;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Adding,
    Renaming,
}

#[component]
pub fn FileBar(Props { state }: &Props) -> Html {
    let (naming, field, chooser) = (use_state_eq(|| None::<Naming>), use_node_ref(), use_node_ref());
    let shown = state.file.clone().unwrap_or_default();
    // A browser keeps the reader's own choice, whichever option is marked afterwards.
    use_effect_with((chooser.clone(), shown.clone(), *naming), |(chooser, shown, _)| {
        chooser.cast::<HtmlSelectElement>().inspect(|chooser| chooser.set_value(shown));
    });
    let start = if *naming == Some(Naming::Renaming) { shown } else { "lib/".into() };
    use_effect_with((field.clone(), *naming), move |(field, _)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(&start);
            field.focus().ok();
        }
    });
    let begin = |wanted| {
        let naming = naming.setter();
        Callback::from(move |_: MouseEvent| naming.set(wanted))
    };

    if let Some(purpose) = *naming {
        let (state, naming, input) = (state.clone(), naming.setter(), field.clone());
        let onsubmit = move |event: SubmitEvent| {
            event.prevent_default();
            let Some(input) = input.cast::<HtmlInputElement>() else { return };
            let path = project::joined("", input.value().trim());
            input.set_custom_validity(objection(&state, &path));
            if input.report_validity() {
                let action = if purpose == Naming::Adding { FileAction::Add } else { FileAction::Rename };
                state.dispatch(Action::File(action(path)));
                naming.set(None);
            }
        };
        return html! {
            <form class="pane-bar file-bar" novalidate=true {onsubmit}>
                <input ref={field} aria-label="Path of the file" spellcheck="false" autocapitalize="off" />
                <button class="button">{ if purpose == Naming::Adding { "Add" } else { "Rename" } }</button>
                <button type="button" class="button quiet" onclick={begin(None)}>{ "Cancel" }</button>
            </form>
        };
    }

    let mut paths = Vec::from_iter(
        state.program.files.keys().map(|path| (path.rsplit_once('/').unwrap_or(("", path)), path)),
    );
    paths.sort_unstable();
    let dispatcher = state.dispatcher();
    let onchange = move |event: Event| {
        let path = event.target_unchecked_into::<HtmlSelectElement>().value();
        dispatcher.dispatch(Action::File(FileAction::Show(Some(path))));
    };
    let is_program = state.file.is_none();
    html! {
        <div class="pane-bar file-bar">
            <select ref={chooser} aria-label="File" {onchange}>
                <option value="">{ "The program" }</option>
                for folder in paths.chunk_by(|((first, _), _), ((second, _), _)| first == second) {
                    <optgroup label={format!("{}/", folder[0].0.0)}>
                        for ((_, name), path) in folder {
                            <option value={path.to_string()}>{ *name }</option>
                        }
                    </optgroup>
                }
            </select>
            <button type="button" class="button quiet" onclick={begin(Some(Naming::Adding))}>{ "Add" }</button>
            <button type="button" class="button quiet" disabled={is_program} onclick={begin(Some(Naming::Renaming))}>{ "Rename" }</button>
            <button type="button" class="button quiet" disabled={is_program} onclick={on(state, Action::File(FileAction::Remove))}>{ "Remove" }</button>
        </div>
    }
}

/// Empty, if a file can have this path.
fn objection(state: &State, path: &str) -> &'static str {
    if state.program.files.contains_key(path) {
        "There is a file with that path already."
    } else if project::is_source(path) {
        ""
    } else {
        "Give a module's path, such as lib/Shop/Cart.rakumod."
    }
}
