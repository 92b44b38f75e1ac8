//! Draws a step of a laid-out diagram.

mod element;
mod export;
mod legend;
mod outline;
mod picture;
mod sheet;

pub use element::Element;
pub use legend::LegendItem;
pub use outline::{Outline, OutlineItem};
pub use sheet::Theme;

/// The styles of everything that [`Diagram::draw`](crate::Diagram::draw) and
/// [`Diagram::legend`](crate::Diagram::legend) return. All of its class names start with `qd-`. An
/// ancestor with the class `qd-dark` selects the dark colours.
pub const STYLESHEET: &str = include_str!("diagram.css");
