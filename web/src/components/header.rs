//! The title and the examples menu.

use super::PaneProps;
use crate::examples::EXAMPLES;
use crate::state::Action;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[component]
pub fn Header(PaneProps { state, editor }: &PaneProps) -> Html {
    let menu = use_node_ref();
    let shown = EXAMPLES.iter().position(|example| *example.source == *state.source);
    use_effect_with((menu.clone(), shown), |(menu, shown)| {
        if let Some(menu) = menu.cast::<HtmlSelectElement>() {
            menu.set_selected_index(shown.unwrap_or(EXAMPLES.len()) as i32);
        }
    });

    let (dispatcher, editor) = (state.dispatcher(), editor.clone());
    let onchange = move |event: Event| {
        let chosen = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        if let Some(example) = EXAMPLES.get(chosen as usize) {
            editor.replace_text(example.source);
            dispatcher.dispatch(Action::ShowView(example.view));
        }
    };
    html! {
        <header class="masthead">
            <h1>{ "Quadrinity" }</h1>
            <p>{ "Watch Raku build your roles and classes." }</p>
            <label>
                <span>{ "Examples" }</span>
                <select ref={menu} {onchange}>
                    for example in EXAMPLES { <option>{ example.title }</option> }
                    <option hidden=true>{ "Choose one…" }</option>
                </select>
            </label>
        </header>
    }
}
