//! A labelled drop-down list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub options: Vec<&'static str>,
    pub chosen: Option<usize>,
    pub onchoose: Callback<usize>,
}

#[component]
pub fn Chooser(Props { label, options, chosen, onchoose }: &Props) -> Html {
    // The `selected` attribute has no effect once the reader has used the list.
    let list = use_node_ref();
    let (shown, index) = (list.clone(), chosen.unwrap_or(options.len()));
    use_effect(move || {
        let list = shown.cast::<HtmlSelectElement>().filter(|list| list.selected_index() != index as i32);
        list.iter().for_each(|list| list.set_selected_index(index as i32))
    });
    let (onchoose, count) = (onchoose.clone(), options.len());
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        if index < count {
            onchoose.emit(index);
        }
    };
    html! {
        <label class="chooser">
            <span>{ *label }</span>
            <select ref={list} aria-label={*label} {onchange}>
                for &option in options { <option>{ option }</option> }
                if chosen.is_none() { <option hidden=true>{ "Choose one…" }</option> }
            </select>
        </label>
    }
}
