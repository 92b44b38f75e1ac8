//! What can be opened: by a link, a draft, an example, a file or a lesson.
//!
//! Serialized, a [`Document`] is version 1 of a share link and part of version 1 of a draft.

use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::tabs;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// All that decides what a run does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub source: Rc<str>,
    pub model: Model,
    pub slots: SlotPolicy,
}

impl Program {
    /// Line ends become the editor's, or loading the text into it would count as an edit.
    pub fn new(source: &str, model: Model) -> Self {
        let source = source.replace("\r\n", "\n").replace('\r', "\n").into();
        Self { source, model, slots: SlotPolicy::default() }
    }
}

/// A program, and how to look at it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub program: Program,
    pub view: View,
    /// The last step, if absent.
    pub step: Option<usize>,
}

impl Document {
    /// The model's first view, at the last step.
    pub fn new(source: &str, model: Model) -> Self {
        Self { program: Program::new(source, model), view: tabs::within(View::default(), model), step: None }
    }
}

/// The model of a program file. The nearest folder that is named after one decides, or else the extension.
pub fn model_of(path: &str) -> Option<Model> {
    let by_extension = Model::from_extension(path.rsplit_once('.')?.1)?;
    Some(path.rsplit('/').find_map(Model::from_name).unwrap_or(by_extension))
}
