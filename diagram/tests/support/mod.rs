//! Runs real programs and reads their diagrams.

use quadrinity_core::Outcome;
use quadrinity_diagram::{Diagram, Element, Options, View, diagram};

pub fn run(source: &str) -> Outcome {
    let mut options = quadrinity_core::Options::default();
    options.trace = true;
    quadrinity_core::run(source, &options, &mut || true)
}

pub fn view(source: &str, view: View) -> Diagram {
    diagram(&run(source), source, &Options::new(view))
}

pub fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attributes.iter().find(|(found, _)| *found == name).map(|(_, value)| value.as_str())
}

/// The elements that have a `data-kind`.
pub fn drawn_nodes(element: &Element) -> Vec<&Element> {
    match attribute(element, "data-kind") {
        Some(_) => vec![element],
        None => element.children.iter().flat_map(drawn_nodes).collect(),
    }
}
