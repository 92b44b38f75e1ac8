//! The editor, with the run's errors and the current step marked in it.

use super::chooser::{Chooser, titles};
use super::parts::icon_button;
use super::{PaneProps, on};
use crate::knowledge;
use crate::state::{Action, State};
use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::internal::compare::Topic;
use quadrinity_diagram::internal::policy_name;
use yew::prelude::*;

#[component]
pub fn EditorPane(PaneProps { state, editor, host }: &PaneProps) -> Html {
    let parent = use_node_ref();
    let latest = use_mut_ref(|| state.clone());
    latest.replace(state.clone());
    {
        let (host, parent, dispatcher) = (host.clone(), parent.clone(), state.dispatcher());
        use_effect_with(editor.clone(), move |editor| {
            if let Some(parent) = parent.cast() {
                editor.attach(&host, &parent, dispatcher, &knowledge::for_editor(&host, latest));
            }
            let editor = editor.clone();
            move || editor.detach()
        });
    }
    use_effect_with((editor.clone(), state.program.model), |(editor, model)| editor.set_model(*model));
    let source = state.text().clone();
    use_effect_with((editor.clone(), state.openings, state.file.clone()), move |(editor, ..)| {
        editor.load(&source)
    });
    let source = state.text().clone();
    use_effect_with((editor.clone(), state.rewrites), move |(editor, _)| editor.replace_text(&source));
    use_effect_with((editor.clone(), state.report.clone(), state.file.clone()), |(editor, report, file)| {
        if let Some(report) = report {
            editor.underline(report, file.as_deref());
        }
    });
    let place = (editor.clone(), state.picture.clone(), state.step, state.stepped, state.file.clone());
    use_effect_with(place, |(editor, picture, step, stepped, file)| {
        if let Some(picture) = picture {
            let span =
                picture.sketch.step(*step).and_then(|step| picture.within(file.as_deref(), step.span?));
            editor.highlight(picture.program.text(file.as_deref()), span, *stepped);
        }
    });

    let editor = editor.clone();
    html! {
        <section class="pane editor-pane" aria-label="Program">
            <div class="pane-bar">
                <h2>{ "Program" }</h2>
                <span class="aside">{ "runs as you type" }</span>
                <div class="actions">
                    { reset_button(state) }
                    { icon_button("Undo", "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", (move |_| editor.undo()).into()) }
                </div>
            </div>
            if state.program.model == Model::Scheme { { slot_policies(state, "Slots") } }
            if !state.program.files.is_empty() {
                <super::file_bar::FileBar state={state.clone()} />
            }
            for name in &state.program.study {
                <div class="pane-bar">
                    <span class="aside">{ "First, the built-in " }<code>{ name }</code>{ " is made." }</span>
                    <button type="button" class="button quiet" onclick={on(state, Action::Study(None))}>{ "Leave it out" }</button>
                </div>
            }
            <div class="editor" ref={parent} />
        </section>
    }
}

fn reset_button(state: &UseReducerHandle<State>) -> Html {
    let (label, title, action) = match state.origin.before_reset {
        Some(ref before)
            if before.files.len() == state.program.files.len() + 1
                && before.source == state.program.source =>
        {
            ("Undo removal", "Bring the file back", Action::UndoReset)
        }
        Some(_) => ("Undo reset", "Bring your program back", Action::UndoReset),
        None => ("Reset", "Go back to the program as it was first opened", Action::Reset),
    };
    let disabled = state.origin.before_reset.is_none() && state.program == state.origin.start;
    html! { <button type="button" class="button quiet" {title} {disabled} onclick={on(state, action)}>{ label }</button> }
}

pub fn slot_policies(state: &UseReducerHandle<State>, label: &'static str) -> Html {
    let is_moot = state.picture.as_ref().is_some_and(|picture| match &picture.comparison {
        Some(comparison) => {
            comparison.classes.iter().flat_map(|class| &class.rows).all(|row| row.topic != Topic::Layout)
        }
        None => picture.sketch.ignores_slot_policy,
    });
    let dispatcher = state.dispatcher();
    html! {
        <div class="pane-bar">
            <Chooser {label} options={titles(SlotPolicy::ALL.iter().copied().map(policy_name))}
                chosen={SlotPolicy::ALL.iter().position(|policy| *policy == state.program.slots)}
                onchoose={move |index: usize| dispatcher.dispatch(Action::ChooseSlots(SlotPolicy::ALL[index]))} />
            if is_moot { <span class="aside moot">{ "No effect here: no class has slots from two classes, and records keep one layout." }</span> }
        </div>
    }
}
