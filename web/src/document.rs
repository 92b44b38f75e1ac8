//! What can be opened: by a link, a draft, an example, a file or a lesson.
//!
//! Serialized, a [`Document`] is version 3 of a share link, and part of version 2 of a draft. Version 2 of a link
//! has no `files` or `study`. Version 1 of both has no [`Sight`] either.

use quadrinity_core::{Model, Question, SlotPolicy};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Lead, tabs};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// All that decides what a run does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub source: Rc<str>,
    pub model: Model,
    pub slots: SlotPolicy,
    /// Its modules, by path.
    #[serde(default)]
    pub files: BTreeMap<String, Rc<str>>,
    /// The built-in types whose making is shown.
    #[serde(default)]
    pub study: Vec<String>,
}

impl Program {
    pub fn new(source: &str, model: Model) -> Self {
        Self { source: with_line_feeds(source), model, ..Self::default() }
    }

    /// The text of one of its files, or else its own.
    pub fn text(&self, file: Option<&str>) -> &Rc<str> {
        file.and_then(|path| self.files.get(path)).unwrap_or(&self.source)
    }

    pub fn is_blank(&self) -> bool {
        self.files.values().chain([&self.source]).all(|text| text.trim().is_empty())
    }
}

/// A program, and how to look at it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub program: Program,
    pub view: View,
    /// The last step, if absent.
    pub step: Option<usize>,
    #[serde(default, skip_serializing_if = "Sight::is_plain")]
    pub sight: Sight,
}

/// What the reader has asked about and picked out. Types and groups are named by their keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sight {
    pub builtins: bool,
    pub question: Option<Question>,
    /// Which explanation is open. Without a question, it is one of the run's failure.
    pub answer: Option<usize>,
    /// Whether the picture shows that explanation's step and path.
    pub lit: bool,
    pub selected: Option<String>,
    pub member: Option<String>,
    pub inspected: bool,
    /// Whether the timeline keeps only the steps about the selected type.
    pub only: bool,
    pub focus: Option<String>,
    pub opened: Option<String>,
    /// What the picture follows, unless that goes without saying.
    pub lead: Option<Lead>,
}

impl Sight {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Document {
    /// The model's first view, at the last step.
    pub fn new(source: &str, model: Model) -> Self {
        let (program, view) = (Program::new(source, model), tabs::within(View::default(), model));
        Self { program, view, ..Self::default() }
    }
}

/// The model of a program file. The nearest folder that is named after one decides, or else the extension.
pub fn model_of(path: &str) -> Option<Model> {
    let by_extension = Model::from_extension(path.rsplit_once('.')?.1)?;
    Some(path.rsplit('/').find_map(Model::from_name).unwrap_or(by_extension))
}

/// Line ends become the editor's, or loading the text into it would count as an edit.
pub fn with_line_feeds(text: &str) -> Rc<str> {
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}
