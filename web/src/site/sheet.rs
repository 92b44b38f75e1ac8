//! Where the edits of the open document go.

use super::drafts::{Draft, Shelf};
use super::storage::Storage;
use crate::document::{Document, Program};
use crate::state::State;

#[derive(Clone)]
pub struct Sheet {
    /// The lesson that it answers.
    pub lesson: Option<String>,
    /// The id of its draft. It has none until it is edited.
    pub draft: Option<String>,
    /// The program as this tab last opened or saved it.
    pub known: Program,
}

impl Sheet {
    /// Gives whether there was new text to save.
    pub fn save(&mut self, storage: &Storage, state: &State) -> bool {
        // A draft that another tab has changed or deleted is no longer this tab's to write.
        let stored = self.draft.as_ref().and_then(|id| Draft::load(storage, Shelf::Kept, id));
        let own = stored.filter(|stored| stored.document.program == self.known);
        let document =
            Document { program: state.program.clone(), view: state.options.view, ..Document::default() };
        if state.program == self.known {
            if let Some(own) = own.filter(|own| own.document.view != document.view) {
                Draft { document, ..own }.save(storage);
            }
            return false;
        }
        if state.program.is_blank() {
            return false;
        }
        let mut draft = Draft::new(document, state.origin.clone(), self.lesson.clone());
        draft.id = own.map_or(draft.id, |own| own.id);
        draft.save(storage);
        (self.draft, self.known) = (Some(draft.id), draft.document.program);
        true
    }
}
