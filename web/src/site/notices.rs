//! What the page has to say about links, files and storage.

use super::keeper::{DocumentKeeper, Notice};
use crate::components::parts::{CROSS, icon_button};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keeper: DocumentKeeper,
}

#[component]
pub fn Notices(Props { keeper }: &Props) -> Html {
    let dismiss = {
        let keeper = keeper.clone();
        move |_| keeper.notify(None)
    };
    html! {
        <div class="banners" aria-live="polite">
            if let Some(trouble) = keeper.storage.trouble() {
                <p class="banner warning" data-testid="storage">
                    { format!("Quadrinity cannot save your work: this browser’s storage is {trouble}. \
                        Before you close the tab, keep it with Share, or with File, Save as a file.") }
                </p>
            }
            if let Some(notice) = keeper.notice() {
                <div class={classes!("banner", matches!(notice, Notice::Problem(_)).then_some("error"))}
                    data-testid="notice">
                    { contents(keeper, notice) }
                    { icon_button("Dismiss", CROSS, dismiss.into()) }
                </div>
            }
        </div>
    }
}

fn contents(keeper: &DocumentKeeper, notice: Notice) -> Html {
    match notice {
        Notice::Problem(text) => html! { <p role="alert">{ text }</p> },
        Notice::Link { address, copied } => {
            let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
            html! {
                <>
                    <p>{ if copied { "Link copied." } else { "Copy this link." } }
                        { " It opens the program as you see it now." }</p>
                    <input readonly=true aria-label="Link to this program" value={address} onfocus={select} />
                </>
            }
        }
        Notice::TooLargeToShare => {
            let keeper = keeper.clone();
            let save = move |_| super::project::save(&keeper, &keeper.playground.borrow().program);
            html! {
                <>
                    <p>{ "This project is too large for a link. Send its files instead." }</p>
                    <button type="button" class="button" onclick={save}>{ "Save as a zip file" }</button>
                </>
            }
        }
        Notice::Deleted(draft) => {
            let keeper = keeper.clone();
            let restore = move |_| {
                draft.restore(&keeper.storage);
                keeper.notify(None);
            };
            html! {
                <>
                    <p>{ "The draft is deleted. The File menu keeps it under Deleted." }</p>
                    <button type="button" class="button" onclick={restore}>{ "Bring it back" }</button>
                </>
            }
        }
    }
}
