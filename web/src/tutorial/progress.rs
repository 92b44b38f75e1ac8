//! Which exercises the reader has passed. Their text is in drafts, which the keeper keeps.

use crate::site::DocumentKeeper;
use serde::{Deserialize, Serialize};

const KEY: &str = "lessons";

/// Part of version 1 of the stored data.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// Slugs, so that lessons can be added and reordered.
    passed: Vec<String>,
}

impl Progress {
    pub fn load(keeper: &DocumentKeeper) -> Self {
        keeper.storage.read(KEY).unwrap_or_default()
    }

    pub fn has_passed(&self, slug: &str) -> bool {
        self.passed.iter().any(|passed| passed == slug)
    }

    /// Reads first, to keep what another tab has passed.
    pub fn record_pass(keeper: &DocumentKeeper, slug: &str) {
        let mut progress = Self::load(keeper);
        if !progress.has_passed(slug) {
            progress.passed.push(slug.to_owned());
            keeper.storage.write(KEY, &progress);
        }
    }
}
