//! Edited programs. Each has a key of its own, so saving one cannot touch another.

use super::storage::Storage;
use crate::document::Document;
use crate::state::Origin;
use js_sys::{Date, Math};
use serde::{Deserialize, Serialize};

const KEY_START: &str = "draft.";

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

    pub fn load(storage: &Storage, id: &str) -> Option<Self> {
        storage.read(&[KEY_START, id].concat())
    }

    /// The newest first.
    pub fn all(storage: &Storage) -> Vec<Self> {
        let mut drafts: Vec<Self> = Vec::new();
        for draft in storage.names(KEY_START).iter().filter_map(|name| storage.read::<Self>(name)) {
            drafts.insert(drafts.partition_point(|newer| newer.saved > draft.saved), draft);
        }
        drafts
    }

    pub fn save(&self, storage: &Storage) {
        storage.write(&[KEY_START, &self.id].concat(), self);
    }

    pub fn delete(&self, storage: &Storage) {
        storage.remove(&[KEY_START, &self.id].concat());
    }
}
