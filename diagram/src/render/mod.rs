//! Draws a step of a laid-out diagram.

mod element;

pub use element::Element;

use crate::Diagram;

/// The styles of everything that [`Diagram::draw`] and [`Diagram::legend`] return. All of its class
/// names start with `qd-`. An ancestor with the class `qd-dark` selects the dark colours.
pub const STYLESHEET: &str = include_str!("diagram.css");

/// One shape or arrow, and what it means.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegendItem {
    /// A small `<svg>`, with its size set.
    pub sample: Element,
    pub name: &'static str,
    pub explanation: &'static str,
}

impl Diagram {
    /// The picture at `step`, as a `<g>` to put inside an `<svg>`.
    ///
    /// Each node is a `<g class="qd-node">` with its `data-kind`, and with its index in `data-node`.
    /// What the step concerns is highlighted, and so is the node `selected`.
    pub fn draw(&self, _step: usize, _selected: Option<usize>) -> Element {
        Element::new("g").with("class", "qd-diagram")
    }

    /// The kinds and relations that this diagram uses.
    pub fn legend(&self) -> Vec<LegendItem> {
        Vec::new()
    }
}
