//! A labelled drop-down list.

use std::rc::Rc;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// A longer list holds only this many, around the chosen one.
const MOST_OPTIONS: usize = 400;

pub fn titles<T: Into<AttrValue>>(titles: impl Iterator<Item = T>) -> Rc<[AttrValue]> {
    titles.map(Into::into).collect()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub options: Rc<[AttrValue]>,
    pub chosen: Option<usize>,
    pub onchoose: Callback<usize>,
}

#[component]
pub fn Chooser(Props { label, options, chosen, onchoose }: &Props) -> Html {
    let first =
        chosen.unwrap_or(0).saturating_sub(MOST_OPTIONS / 2).min(options.len().saturating_sub(MOST_OPTIONS));
    let options = &options[first..options.len().min(first + MOST_OPTIONS)];
    // The `selected` attribute has no effect once the reader has used the list.
    let list = use_node_ref();
    let (shown, index) = (list.clone(), chosen.map_or(options.len(), |chosen| chosen - first));
    use_effect(move || {
        let list = shown.cast::<HtmlSelectElement>().filter(|list| list.selected_index() != index as i32);
        list.iter().for_each(|list| list.set_selected_index(index as i32))
    });
    let (onchoose, count) = (onchoose.clone(), options.len());
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        if index < count {
            onchoose.emit(first + index);
        }
    };
    html! {
        <label class="chooser">
            <span>{ *label }</span>
            <select ref={list} aria-label={*label} {onchange}>
                for option in options { <option>{ option.clone() }</option> }
                if chosen.is_none() { <option hidden=true>{ "Choose one…" }</option> }
            </select>
        </label>
    }
}
