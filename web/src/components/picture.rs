//! A step of a diagram, as SVG in the page.

use crate::shot::Shot;
use crate::state::{Action, Attend};
use quadrinity_diagram::internal::Element;
use std::rc::Rc;
use yew::prelude::*;
use yew::virtual_dom::{Key, VTag};

/// For the components that show a shot and let the reader select in it.
#[derive(Clone, PartialEq, Properties)]
pub struct PictureProps {
    pub shot: Rc<Shot>,
    pub dispatch: Callback<Action>,
}

/// A component of its own, so that zooming does not draw it again.
#[component]
pub fn Picture(props: &PictureProps) -> Html {
    to_html(props.shot.scene().draw())
}

pub fn to_html(element: Element) -> Html {
    let mut tag = VTag::new(element.tag);
    tag.key = element.key.map(Key::from);
    for (name, value) in element.attributes {
        if matches!(name, "data-node" | "data-group") {
            tag.add_attribute("tabindex", "0");
            tag.add_attribute("role", "button");
        }
        tag.add_attribute(name, value);
    }
    tag.add_children(element.text.map(Html::from));
    tag.add_children(element.children.into_iter().map(to_html));
    tag.into()
}

/// What a click or a key does to the shape on which it happened.
pub fn attend_to_target(event: &Event) -> Attend {
    let shape = event.target_dyn_into::<web_sys::Element>().and_then(|it| it.closest("[data-kind]").ok()?);
    let index = |attribute| shape.as_ref()?.get_attribute(attribute)?.parse().ok();
    let group = || index("data-group").map(Attend::ToggleGroup);
    index("data-node").map(Attend::Select).or_else(group).unwrap_or(Attend::Dismiss)
}
