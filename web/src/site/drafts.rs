//! Edited programs. Each has a key of its own, so saving one cannot touch another.

use super::storage::Storage;
use crate::document::Document;
use crate::state::Origin;
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Kept,
    Deleted,
}

impl Shelf {
    pub fn key(self, id: &str) -> String {
        [if self == Self::Kept { "draft." } else { "deleted." }, id].concat()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: String,
    pub document: Document,
    pub origin: Origin,
    /// The lesson that it is an answer to.
    pub lesson: Option<String>,
    /// In milliseconds since 1970.
    pub saved: f64,
}

impl Draft {
    pub fn new(document: Document, origin: Origin, lesson: Option<String>) -> Self {
        let (saved, luck) = (Date::now(), Math::random() * f64::from(u32::MAX));
        Self { id: format!("{}-{}", saved as u64, luck as u32), document, origin, lesson, saved }
    }

    pub fn load(storage: &Storage, shelf: Shelf, id: &str) -> Option<Self> {
        storage.read(&shelf.key(id))
    }

    /// The newest first.
    pub fn all(storage: &Storage, shelf: Shelf) -> Vec<Self> {
        let mut drafts: Vec<Self> = Vec::new();
        let stored = storage.names(&shelf.key("")).into_iter().filter_map(|name| storage.read::<Self>(&name));
        for draft in stored.filter(|draft| !draft.is_blank()) {
            drafts.insert(drafts.partition_point(|newer| newer.saved > draft.saved), draft);
        }
        drafts
    }

    /// Whether it holds no text, not even for Undo reset to bring back.
    pub fn is_blank(&self) -> bool {
        let mut programs = self.origin.before_reset.iter().chain([&self.document.program]);
        programs.all(|program| program.is_blank())
    }

    pub fn save(&self, storage: &Storage) {
        storage.write(&Shelf::Kept.key(&self.id), self);
    }

    pub fn delete(&self, storage: &Storage) {
        self.shift(storage, Shelf::Kept, Shelf::Deleted);
    }

    pub fn restore(&self, storage: &Storage) {
        self.shift(storage, Shelf::Deleted, Shelf::Kept);
    }

    /// Moves what is stored now, which another tab may have changed.
    fn shift(&self, storage: &Storage, from: Shelf, to: Shelf) {
        if let Some(stored) = Self::load(storage, from, &self.id) {
            storage.write(&to.key(&self.id), &stored);
            storage.remove(&from.key(&self.id));
        }
    }

    /// For good, if it has been deleted.
    pub fn erase(&self, storage: &Storage) {
        storage.remove(&Shelf::Deleted.key(&self.id));
    }
}
