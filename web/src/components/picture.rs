//! A step of a diagram, as SVG in the page.

use crate::protocol::Report;
use crate::state::Action;
use quadrinity_diagram::internal::Element;
use std::rc::Rc;
use yew::prelude::*;
use yew::virtual_dom::{Key, VTag};

/// A step of a report, for the components that draw one and select its nodes.
#[derive(Clone, PartialEq, Properties)]
pub struct PictureProps {
    pub picture: Rc<Report>,
    pub step: usize,
    pub selected: Option<usize>,
    /// The explanation whose path is lit.
    pub lit: Option<usize>,
    pub dispatch: Callback<Action>,
}

/// A component of its own, so that panning and zooming do not draw it again.
#[component]
pub fn Picture(PictureProps { picture, step, selected, lit, .. }: &PictureProps) -> Html {
    let diagram = &picture.diagram;
    to_html(match lit.and_then(|index| diagram.paths.get(index)) {
        Some(path) => diagram.draw_path(*step, *selected, &path.nodes, &path.edges),
        None => diagram.draw(*step, *selected),
    })
}

pub fn to_html(element: Element) -> Html {
    let mut tag = VTag::new(element.tag);
    tag.key = element.key.map(Key::from);
    for (name, value) in element.attributes {
        if name == "data-node" {
            tag.add_attribute("tabindex", "0");
            tag.add_attribute("role", "button");
        }
        tag.add_attribute(name, value);
    }
    tag.add_children(element.text.map(Html::from));
    tag.add_children(element.children.into_iter().map(to_html));
    tag.into()
}

/// The index of the node on which `event` happened.
pub fn node_at(event: &Event) -> Option<usize> {
    let node = event.target_dyn_into::<web_sys::Element>()?.closest("[data-node]").ok()??;
    node.get_attribute("data-node")?.parse().ok()
}
