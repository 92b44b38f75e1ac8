//! A comparison as plain data. Serialized, it is the JSON of `quadrinity compare`.

use quadrinity_core::{Diagnostic, Model, SlotPolicy, Status};
use serde::{Deserialize, Serialize};

/// What each model makes of one hierarchy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Comparison {
    /// The version of this structure's serialized form.
    pub format: u32,
    /// The policy that the Scheme program ran under.
    pub slots: SlotPolicy,
    /// Whether every declaration was read and every run ended. A refused class is a finding, not a failure.
    pub status: Status,
    /// What stopped the reading of the source, whose text their spans refer to.
    pub diagnostics: Vec<Diagnostic>,
    /// What was left out, renamed or cut short, as sentences.
    pub notes: Vec<String>,
    /// One for each column, in order.
    pub programs: Vec<GeneratedProgram>,
    /// Each comes after its parents.
    pub classes: Vec<ClassTable>,
}

impl Comparison {
    pub(super) const FORMAT: u32 = 1;
}

/// The hierarchy in one model's language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GeneratedProgram {
    pub model: Model,
    /// The heading of its column.
    pub title: String,
    pub source: String,
    /// What it printed.
    pub output: String,
}

/// The findings about one class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassTable {
    pub name: String,
    /// As in `class C is A does R`.
    pub declaration: String,
    pub rows: Vec<Row>,
}

/// One question, and each model's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Row {
    pub topic: Topic,
    /// As in "Method speak".
    pub title: String,
    /// In the order of [`Comparison::programs`].
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    /// Whether the class can be built. Present when some model refuses it.
    Conflict,
    /// Where a method is sought, first to last.
    Order,
    /// Whose method answers a call.
    Method,
    /// What becomes of an attribute that several of the class's ancestors and roles declare.
    Attribute,
    /// The slots of an instance.
    Layout,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    pub verdict: Verdict,
    pub text: String,
    /// A refusal's message, or something that helps to read the answer. It is not compared.
    pub remark: Option<String>,
    /// Whether the answer is other than Raku's.
    pub differs: bool,
    /// If it differs, why.
    #[serde(default)]
    pub reason: Option<String>,
    /// The line of its program's output that has the answer, counted from 1. Asking about that line leads to the step.
    #[serde(default)]
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Answered,
    /// The model refused the class, or something that the class needs.
    Refused,
    /// The question rests on something that the model does not have.
    NoSuchConcept,
    /// The run ended before it got here.
    Unknown,
}
