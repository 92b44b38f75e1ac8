//! Finds a type, drawn or collapsed, and draws only it and its neighbours.

use crate::protocol::Report;
use crate::state::Action;
use quadrinity_diagram::internal::Listing;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const SUGGESTIONS: usize = 30;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Rc<Report>,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Search(Props { picture, dispatch }: &Props) -> Html {
    let (field, typed) = (use_node_ref(), use_state_eq(String::new));
    let oninput = {
        let typed = typed.setter();
        move |event: InputEvent| typed.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let onchange = {
        let (picture, dispatch) = (picture.clone(), dispatch.clone());
        move |event: Event| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let best = matches(&picture.diagram.types, &text).first().map(|listing| listing.key.clone());
            dispatch.emit(Action::Focus((!text.trim().is_empty()).then(|| best.unwrap_or(text))));
        }
    };
    use_effect_with(
        (field.clone(), picture.options.focus.clone(), typed.setter()),
        |(field, focus, typed)| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(focus.as_deref().unwrap_or_default());
                typed.set(field.value());
            }
        },
    );
    html! {
        <div class="search">
            if picture.options.focus.is_some() {
                <button type="button" class="button" onclick={dispatch.reform(|_| Action::Focus(None))}>
                    { "Show all" }
                </button>
            }
            <input type="search" ref={field} list="types" aria-label="Find a type" placeholder="Find a type"
                spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} {onchange} />
            <datalist id="types">
                for listing in matches(&picture.diagram.types, &typed).into_iter().take(SUGGESTIONS) {
                    <option value={listing.key.clone()} />
                }
            </datalist>
        </div>
    }
}

/// The types whose keys hold `text`, in either case. Those that it names in full come first.
fn matches<'a>(types: &'a [Listing], text: &str) -> Vec<&'a Listing> {
    let (text, lowered) = (text.trim(), text.trim().to_ascii_lowercase());
    let rank = |listing: &Listing| match listing {
        _ if listing.key == text || listing.name == text => Some(0),
        _ if listing.name.eq_ignore_ascii_case(text) => Some(1),
        _ => listing.key.to_ascii_lowercase().contains(&lowered).then_some(2 + u8::from(listing.builtin)),
    };
    (0..4).flat_map(|wanted| types.iter().filter(move |listing| rank(listing) == Some(wanted))).collect()
}
