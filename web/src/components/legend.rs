//! Under the picture: what its shapes and arrows mean, and all that it says in words.

use super::picture::{PictureProps, to_html};
use crate::state::Action;
use crate::tutorial::TermLink;
use quadrinity_diagram::internal::Drawing;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Legend,
    Text,
}

#[component]
pub fn Legend(props: &PictureProps) -> Html {
    let open = use_state(|| None);
    let diagram = &props.picture.diagram;
    if diagram.nodes.is_empty() {
        return Html::default();
    }
    let handle = |drawer, label: &'static str| {
        let (open, is_open) = (open.clone(), *open == Some(drawer));
        let onclick = move |_| open.set((!is_open).then_some(drawer));
        html! { <button type="button" aria-expanded={is_open.to_string()} {onclick}>{ label }</button> }
    };
    html! {
        <div class="legend" data-testid="legend">
            <div class="handles">
                { handle(Drawer::Legend, "Legend") }
                { handle(Drawer::Text, "As text") }
                <span class="aside">{ "Select any shape to inspect it." }</span>
            </div>
            if *open == Some(Drawer::Legend) { { samples(diagram) } }
            if *open == Some(Drawer::Text) { { description(props) } }
        </div>
    }
}

fn samples(diagram: &Drawing) -> Html {
    html! {
        <ul class="samples" tabindex="0" aria-label="Legend">
            for item in diagram.legend() {
                <li>{ to_html(item.sample) }<p><b><TermLink term={item.name} /></b>{ " " }{ item.explanation }</p></li>
            }
        </ul>
    }
}

fn description(PictureProps { picture, step, dispatch, .. }: &PictureProps) -> Html {
    html! {
        <ul class="description" tabindex="0" aria-label="The graph as text" data-testid="description">
            for item in picture.diagram.outline(*step).items {
                <li>
                    <button type="button" onclick={dispatch.reform(move |_| Action::Select(Some(item.node)))}>
                        { item.title }
                    </button>
                    if item.failed { { " (failed)" } } else if item.current { { " (in this step)" } }
                    <ul>
                        for (arrow, _) in item.arrows { <li>{ arrow }</li> }
                        for (heading, rows) in item.parts {
                            <li>{ heading }{ ": " }<code>{ rows.join("; ") }</code></li>
                        }
                    </ul>
                </li>
            }
        </ul>
    }
}
