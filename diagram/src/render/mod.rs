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

/// The styles of everything that [`Drawing::draw`](crate::Drawing::draw) and
/// [`Drawing::legend`](crate::Drawing::legend) return. All of its class names start with `qd-`. An
/// ancestor with the class `qd-dark` selects the dark colours.
pub const STYLESHEET: &str = include_str!("diagram.css");
