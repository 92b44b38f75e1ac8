//! A button that drops a list of commands. The browser closes it on Escape or a click elsewhere.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: &'static str,
    pub label: &'static str,
    #[prop_or_default]
    pub onopen: Callback<()>,
    pub children: Html,
}

#[component]
pub fn Menu(Props { id, label, onopen, children }: &Props) -> Html {
    html! {
        <>
            <button type="button" class="button opener" popovertarget={*id} onclick={onopen.reform(drop)}>
                { *label }
            </button>
            <div id={*id} class="menu" popover="auto" tabindex="-1" role="group" aria-label={*label}>{ children.clone() }</div>
        </>
    }
}

/// A command, which closes the menu whose id is `menu`.
pub fn menu_item(menu: &'static str, label: impl Into<Html>, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="item" popovertarget={menu} popovertargetaction="hide" {onclick}>
            { label.into() }
        </button>
    }
}
