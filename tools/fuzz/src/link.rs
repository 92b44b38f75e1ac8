//! Reads a link, and opens what it holds. `web/tests/browser/links.rs` checks the seeds with it.
//!
//! A browser unpacks a share link's data, so here that data is the JSON itself.

use crate::document::Document;
use crate::route::Route;

/// Gives the picture, if `hash` holds a program.
pub fn open(hash: &str) -> Option<String> {
    let field = |wanted: &str| {
        let mut fields = form_urlencoded::parse(hash.as_bytes());
        fields.find(|(name, _)| name == wanted).map(|(_, value)| value.into_owned())
    };
    let document: Document = match Route::new(&field) {
        Route::Code(document) => *document,
        Route::Shared(json) => serde_json::from_str(&json).ok()?,
        _ => return None,
    };
    let shared_again = serde_json::to_string(&document).unwrap();
    assert_eq!(serde_json::from_str::<Document>(&shared_again).unwrap(), document);

    let Document { program, view, step, sight } = document;
    let mut options = quadrinity_core::Options::default();
    (options.model, options.slots, options.trace) = (program.model, program.slots, true);
    options.question = sight.question;
    let mut questions = 0..20;
    let outcome = quadrinity_core::run(&program.source, &options, &mut || questions.next().is_some());
    let mut look = quadrinity_diagram::Options::new(view);
    (look.builtins, look.answer, look.focus, look.select) =
        (sight.builtins, sight.answer, sight.focus, sight.selected);
    let picture = quadrinity_diagram::diagram(&outcome, &program.source, &look);
    Some(picture.to_text(step.unwrap_or(picture.last_step())))
}
