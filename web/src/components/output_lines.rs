//! What the program printed, with a way to ask about each line.

use crate::protocol::Printed;
use crate::state::{Action, State};
use quadrinity_core::Question;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The lines after these are plain text: an element for each would make long output slow.
const ASKABLE_LINES: usize = 500;

pub fn output_lines(state: &UseReducerHandle<State>, text: &str, printed: &Printed) -> Html {
    let lines: Vec<_> = text.split_inclusive('\n').take(ASKABLE_LINES).collect();
    let rest = &text[lines.iter().map(|line| line.len()).sum()..];
    let (mut places, mut errors_shown) = (printed.error_places.iter().peekable(), 0);
    // What went to standard error in the middle of a line is shown before that line.
    let mut errors_before = |offset: usize| {
        let end = std::iter::from_fn(|| places.next_if(|place| (place.0 as usize) < offset))
            .last()
            .map_or(0, |place| place.1 as usize);
        let end = printed.errors.floor_char_boundary(end.min(Printed::SHOWN_BYTES)).max(errors_shown);
        let piece = &printed.errors[std::mem::replace(&mut errors_shown, end)..end];
        html! { if !piece.is_empty() { <samp class="error-output" title="Standard error">{ piece }</samp> } }
    };
    let ends = lines.iter().scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    });
    let errors: Vec<Html> = ends.map(&mut errors_before).collect();
    let last_errors = errors_before(text.len() + 1);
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
                for ((number, line), errors) in (1..).zip(lines).zip(errors) {
    { errors }
                    <span data-line={number.to_string()}
                        class={(state.question == Some(Question::OutputLine(number))).then_some("asked")}>
                        { line.trim_end_matches('\n') }
                        <button type="button" aria-label={format!("Why was line {number} printed?")}
                            tabindex={if number == 1 { "0" } else { "-1" }} />
                        if line.ends_with('\n') { { "\n" } }
                    </span>
                }
                { rest }
                { last_errors }
            </pre>
        }
}

fn line_at(event: &Event) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest("[data-line]").ok()?
}

/// Tab stops only at the first line, and the arrow keys go on from there.
fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let next = match event.key().as_str() {
        "ArrowUp" => Element::previous_element_sibling,
        "ArrowDown" => Element::next_element_sibling,
        _ => return None,
    };
    let next = std::iter::successors(line_at(event), next).skip(1).find(|it| it.has_attribute("data-line"));
    let button: HtmlElement = next?.first_element_child()?.dyn_into().ok()?;
    event.prevent_default();
    button.focus().ok()
}
