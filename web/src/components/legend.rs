//! What the picture's shapes and arrows mean, and all that it says in words.

use super::parts::{CROSS, icon_button};
use super::picture::{PictureProps, to_html};
use crate::state::{Action, Attend, Drawer};
use crate::tutorial::TermLink;
use quadrinity_diagram::internal::{Item, Scene};
use yew::prelude::*;

/// The buttons, and the drawer that one of them has opened. The stylesheet keeps that off the picture.
pub fn legend(props: &PictureProps, open: Option<Drawer>) -> Html {
    let show = |drawer| props.dispatch.reform(move |_| Action::ShowDrawer(drawer));
    let handle = |drawer| {
        let is_open = open == Some(drawer);
        let onclick = show((!is_open).then_some(drawer));
        html! { <button type="button" aria-expanded={is_open.to_string()} {onclick}>{ title(drawer) }</button> }
    };
    html! {
        <div class="legend" data-testid="legend">
            <div class="handles">{ handle(Drawer::Legend) }{ handle(Drawer::Text) }</div>
            if let Some(drawer) = open {
                <div class="pane drawer">
                    <div class="pane-bar">
                        <h2>{ title(drawer) }</h2>
                        { icon_button("Close", CROSS, show(None)) }
                    </div>
                    { if drawer == Drawer::Legend { samples(props.shot.scene()) } else { description(props) } }
                </div>
            }
        </div>
    }
}

fn title(drawer: Drawer) -> &'static str {
    match drawer {
        Drawer::Legend => "Legend",
        Drawer::Text => "As text",
    }
}

fn samples(scene: Scene) -> Html {
    html! {
        <ul class="samples" tabindex="0" aria-label="Legend">
            for item in scene.legend() {
                <li>{ to_html(item.sample) }<p><b><TermLink term={item.name} /></b>{ " " }{ item.explanation }</p></li>
            }
        </ul>
    }
}

fn description(PictureProps { shot, dispatch }: &PictureProps) -> Html {
    let attend = |item| {
        let attend = match item {
            Item::Node(node) => Attend::Select(shot.sketch().nodes[node].listing),
            Item::Group(group) => Attend::ToggleGroup(group),
        };
        dispatch.reform(move |_| attend.clone().into())
    };
    html! {
        <ul class="description" tabindex="0" aria-label="The graph as text" data-testid="description">
            for item in shot.scene().outline().items {
                <li>
                    <button type="button" onclick={attend(item.item)}>
                        { item.title }
                    </button>
                    if item.failed { { " (failed)" } } else if item.current { { " (in this step)" } }
                    <ul>
                        for (arrow, _) in item.arrows { <li>{ arrow }</li> }
                        for (heading, rows) in item.parts {
                            <li>{ heading }{ ":" }<ul>for row in rows { <li>{ " " }<code>{ row }</code></li> }</ul></li>
                        }
                    </ul>
                </li>
            }
        </ul>
    }
}
