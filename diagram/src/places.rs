//! Which file and line a span is in.

use quadrinity_core::{Outcome, SourceFile, Span};
use serde::{Deserialize, Serialize};

/// A module of the run. Its spans count from `start`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModuleFile {
    pub path: String,
    pub start: u32,
    pub is_dependency: bool,
}

impl ModuleFile {
    pub(crate) fn all(outcome: &Outcome) -> Vec<Self> {
        let of = |file: &SourceFile| Self {
            path: file.name.clone(),
            start: file.start,
            is_dependency: file.dependency,
        };
        outcome.files.iter().map(of).collect()
    }

    pub fn at(files: &[Self], span: Span) -> Option<&Self> {
        files.iter().rfind(|file| file.start <= span.start)
    }

    /// The folder that its `lib` is in, or else its own.
    pub(crate) fn distribution(&self) -> &str {
        let folder =
            self.path.rsplit_once("/lib/").or(self.path.rsplit_once('/')).map_or("", |(folder, _)| folder);
        folder.rsplit('/').next().unwrap_or(folder)
    }
}

/// A module's path as `use` would name it, which is short and still tells it from the others.
pub fn short_path(path: &str) -> &str {
    path.rsplit_once("lib/").map_or(path, |(_, inside)| inside)
}
