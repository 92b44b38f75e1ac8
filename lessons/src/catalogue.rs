//! The lessons and the glossary, as plain data.

use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::View;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Deserialize)]
pub struct Catalogue {
    pub lessons: Vec<Lesson>,
    pub glossary: Vec<Term>,
}

impl Catalogue {
    pub fn position(&self, slug: &str) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.slug == slug)
    }

    pub fn term(&self, name: &str) -> Option<&Term> {
        let slug = term_slug(name);
        self.glossary.iter().find(|term| term_slug(&term.name) == slug)
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Its name in addresses and in stored progress.
    pub slug: String,
    pub title: String,
    pub chapter: String,
    pub model: Model,
    #[serde(default)]
    pub slots: SlotPolicy,
    #[serde(default)]
    pub study: Vec<String>,
    pub view: View,
    /// Where the timeline stands at first. The end of the run, if absent.
    pub step: Option<Opening>,
    /// An expression worth asking "why?" about.
    pub why: Option<String>,
    /// HTML, as are `exercise` and `hint`.
    pub prose: String,
    pub exercise: String,
    pub hint: String,
    pub start: String,
    pub solution: String,
    pub checks: Vec<Check>,
}

/// A step, named by its event's `kind`, which stays true when the engine records more events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    First(String),
    Last(String),
}

/// One thing that an answer must do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// In plain words, for the learner.
    pub goal: String,
    pub probe: Probe,
    pub expect: String,
}

/// A way to get one fact about a program. None reads its text, and none is met by what it prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Probe {
    /// The value of this, once the program has ended, in its outermost scope.
    Expression(String),
    /// How many events of this `kind` are in the trace.
    Event(String),
}

/// An entry of the glossary.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Term {
    pub topic: String,
    pub name: String,
    /// HTML.
    pub meaning: String,
}

/// How the term `name` is written after `#glossary=`.
pub fn term_slug(name: &str) -> String {
    name.to_ascii_lowercase().replace(' ', "-")
}
