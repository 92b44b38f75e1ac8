//! The programs in the examples menu. `build.rs` finds them in `static/examples/`.

use crate::document::{Document, model_of};
use quadrinity_core::Model;
use quadrinity_diagram::internal::tabs;

pub struct Example {
    /// From `static/examples/`. It names the example in addresses.
    pub path: &'static str,
    pub title: &'static str,
    /// The name of the view that shows its point best, or nothing.
    view: &'static str,
    pub source: &'static str,
}

const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Example {
    /// In the menu's order.
    pub fn of(model: Model) -> impl Iterator<Item = &'static Self> {
        EXAMPLES.iter().filter(move |example| model_of(example.path) == Some(model))
    }

    pub fn at(path: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.path == path)
    }

    pub fn document(&self) -> Document {
        let model = model_of(self.path).unwrap_or_default();
        Document {
            view: tabs::within(tabs::from_name(self.view).unwrap_or_default(), model),
            ..Document::new(self.source, model)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_has_a_model_that_has_its_view() {
        for example in EXAMPLES {
            assert!(model_of(example.path).is_some(), "{}", example.path);
            assert!(["", example.document().view.name()].contains(&example.view), "{}", example.path);
        }
    }
}
