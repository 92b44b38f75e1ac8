//! The programs in the examples menu. `build.rs` finds them in `static/examples/`.

use crate::document::{Document, model_of};
use crate::fetch::fetch_json;
use js_sys::Reflect;
use quadrinity_core::Model;
use quadrinity_diagram::internal::tabs;

pub struct Example {
    /// From `static/examples/`. It names the example in addresses.
    pub path: &'static str,
    pub title: &'static str,
    /// The name of the view that shows its point best, or nothing.
    view: &'static str,
}

// `EXAMPLES`, and `FIRST_SOURCE`: the program of the first, which a new reader sees.
include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Example {
    /// In the menu's order.
    pub fn of(model: Model) -> impl Iterator<Item = &'static Self> {
        EXAMPLES.iter().filter(move |example| model_of(example.path) == Some(model))
    }

    pub fn at(path: &str) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.path == path)
    }

    pub fn first() -> (&'static Self, &'static str) {
        (&EXAMPLES[0], FIRST_SOURCE)
    }

    /// `tools/site/bundle.js` writes the file.
    pub async fn fetch_source(&self) -> Option<String> {
        Reflect::get(&fetch_json("examples.json").await.ok()?, &self.path.into()).ok()?.as_string()
    }

    pub fn document(&self, source: &str) -> Document {
        let model = model_of(self.path).unwrap_or_default();
        let (program, sections) = quadrinity_core::project::sections(source);
        let mut document = Document::new(program, model);
        document
            .program
            .files
            .extend(sections.into_iter().map(|section| (section.path, section.text.into())));
        Document { view: tabs::within(tabs::from_name(self.view).unwrap_or_default(), model), ..document }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test]
    fn the_first_example_is_in_raku() {
        assert_eq!(model_of(Example::first().0.path), Some(Model::Raku));
    }

    #[wasm_bindgen_test]
    fn every_example_has_a_model_that_has_its_view() {
        for example in EXAMPLES {
            assert!(model_of(example.path).is_some(), "{}", example.path);
            assert!(["", example.document("").view.name()].contains(&example.view), "{}", example.path);
        }
    }
}
