//! The views of the Parrot model.

use crate::Options;
use crate::history::History;
use crate::sketch::{Direction, Sketch};

/// `options.view` is one of this model's own.
pub fn sketch(history: &History, _options: &Options) -> Sketch {
    Sketch::new(history, Direction::Up)
}
