//! The Compare tab: one hierarchy on all four models. The worker makes the comparison.

mod table;
mod worker;

pub use worker::comparison_for;

use crate::components::{PaneProps, slot_policies};
use crate::state::Progress;
use js_sys::encode_uri_component;
use quadrinity_diagram::internal::compare::{Comparison, GeneratedProgram};
use yew::prelude::*;

#[component]
pub fn ComparePane(PaneProps { state, .. }: &PaneProps) -> Html {
    let comparison = state.picture.as_ref().and_then(|picture| picture.comparison.as_ref());
    html! {
        <div class="view" data-view="compare">
            { slot_policies(state, "Sagittarius’s slots") }
            <div class="comparison" tabindex="0" role="group" aria-label="Comparison">
                if let Some(comparison) = comparison {
                    { findings(comparison) }
                } else if state.progress == Progress::Running {
                    <p class="aside" role="status">{ "Comparing…" }</p>
                } else {
                    <p class="aside">{ "The run did not end, so nothing was compared." }</p>
                }
            </div>
        </div>
    }
}

fn findings(comparison: &Comparison) -> Html {
    html! {
        <>
            if comparison.classes.is_empty() {
                <p>{ "Declare a class, and this shows what four object systems make of it." }</p>
            } else {
                <p class="programs">
                    <span>{ "Open the program that ran on" }</span>
                    for program in &comparison.programs { { opener(comparison, program) } }
                </p>
            }
            if !comparison.notes.is_empty() {
                <ul class="omissions" aria-label="Notes">
                    for note in &comparison.notes { <li>{ note }</li> }
                </ul>
            }
            // The classes that inherit most are the telling ones, and they come last in a program.
            for class in comparison.classes.iter().rev() { { table::class_table(class, comparison) } }
        </>
    }
}

/// A link opens a document of its own, so the reader's text stays in its draft and Back returns to it.
fn address(comparison: &Comparison, program: &GeneratedProgram) -> String {
    let (code, model) = (String::from(encode_uri_component(&program.source)), program.model.name());
    format!("#code={code}&model={model}&slots={}", comparison.slots.name())
}

fn opener(comparison: &Comparison, program: &GeneratedProgram) -> Html {
    let href = address(comparison, program);
    html! {
        <a class="button" {href} aria-label={format!("Open the {} program", program.title)}>{ &program.title }</a>
    }
}
