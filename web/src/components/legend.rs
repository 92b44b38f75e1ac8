//! What the shapes and arrows of the picture mean.

use super::picture::to_html;
use crate::protocol::Report;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Rc<Report>,
}

#[component]
pub fn Legend(Props { picture }: &Props) -> Html {
    let items = picture.diagram.legend();
    if items.is_empty() {
        return Html::default();
    }
    html! {
        <details class="legend" data-testid="legend">
            <summary>{ "Legend" }<span class="aside">{ "Select any shape to inspect it." }</span></summary>
            <ul>
                for item in items {
                    <li>{ to_html(item.sample) }<p><b>{ item.name }</b>{ " " }{ item.explanation }</p></li>
                }
            </ul>
        </details>
    }
}
