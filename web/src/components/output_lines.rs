//! What the program printed, with a way to ask about each line.

use crate::state::{Action, State};
use quadrinity_core::Question;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The lines after these are plain text: an element for each would make long output slow.
const ASKABLE_LINES: usize = 500;

pub fn output_lines(state: &UseReducerHandle<State>, text: &str) -> Html {
    let lines: Vec<_> = text.split_inclusive('\n').take(ASKABLE_LINES).collect();
    let rest = &text[lines.iter().map(|line| line.len()).sum()..];
    let dispatcher = state.dispatcher();
    let onclick = move |event: MouseEvent| {
        let is_selecting =
            || web_sys::window()?.get_selection().ok()?.filter(|selection| !selection.is_collapsed());
        let is_on_text = event.target_unchecked_into::<Element>().has_attribute("data-line");
        let number = line_at(&event).and_then(|line| line.get_attribute("data-line")?.parse().ok());
        if let Some(number) = number.filter(|_| !is_on_text || is_selecting().is_none()) {
            dispatcher.dispatch(Action::Ask(Some(Question::OutputLine(number))));
        }
    };
    html! {
        <pre data-testid="output" {onclick} onkeydown={|event| _ = move_focus(&event)}>
            for (number, line) in (1..).zip(lines) {
                <span data-line={number.to_string()}
                    class={(state.question == Some(Question::OutputLine(number))).then_some("asked")}>
                    { line.trim_end_matches('\n') }
                    <button type="button" aria-label={format!("Why was line {number} printed?")}
                        tabindex={if number == 1 { "0" } else { "-1" }} />
                    if line.ends_with('\n') { { "\n" } }
                </span>
            }
            { rest }
        </pre>
    }
}

fn line_at(event: &Event) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest("[data-line]").ok()?
}

/// Tab stops only at the first line, and the arrow keys go on from there.
fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let next = match event.key().as_str() {
        "ArrowUp" => line_at(event)?.previous_element_sibling(),
        "ArrowDown" => line_at(event)?.next_element_sibling(),
        _ => None,
    };
    let button: HtmlElement = next?.first_element_child()?.dyn_into().ok()?;
    event.prevent_default();
    button.focus().ok()
}
