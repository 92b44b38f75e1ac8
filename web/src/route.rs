//! What the address says after its `#`. It needs no browser, so that it can be fuzzed.

use crate::document::Document;
use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::internal::tabs;

pub const SHARE_VERSION: u32 = 1;

pub const CUT_SHORT: &str = "it is damaged. It may have been cut short when it was copied";

/// Gives the decoded value of a field, by its name.
pub type Fields<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    /// No `#`: a draft, or the first example.
    #[default]
    Home,
    /// `#code=…`, with any of `model`, `slots`, `view` and `step`.
    Code(Document),
    /// The `DATA` of `#share=VERSION.DATA`.
    Shared(String),
    /// `#example=PATH`
    Example(String),
    /// `#lesson=NAME`
    Lesson(String),
    /// `#glossary=TERM`
    Glossary(String),
    /// With what is wrong.
    Damaged(String),
}

impl Route {
    pub fn new(fields: Fields) -> Self {
        let code = |source: String| plain_document(&source, fields).map_or_else(Self::Damaged, Self::Code);
        (fields("code").map(code))
            .or_else(|| fields("share").map(|text| Self::shared(&text)))
            .or_else(|| fields("example").map(Self::Example))
            .or_else(|| fields("lesson").map(Self::Lesson))
            .or_else(|| fields("glossary").map(Self::Glossary))
            .unwrap_or_else(|| Self::Damaged("it names no program, example or lesson".to_owned()))
    }

    fn shared(text: &str) -> Self {
        match text.split_once('.').map(|(version, data)| (version.parse(), data)) {
            Some((Ok(SHARE_VERSION), data)) => Self::Shared(data.to_owned()),
            Some((Ok(_), _)) => Self::Damaged("it was made by another version of Quadrinity".to_owned()),
            _ => Self::Damaged(CUT_SHORT.to_owned()),
        }
    }

    /// Whether the tutorial answers it.
    pub fn is_tutorial(&self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Glossary(_))
    }
}

pub fn plain_document(source: &str, fields: Fields) -> Result<Document, String> {
    fn field<T>(fields: Fields, name: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, String> {
        let parsed = |text: String| parse(&text).ok_or_else(|| format!("there is no {name} “{text}”"));
        fields(name).map(parsed).transpose()
    }
    let mut document = Document::new(source, field(fields, "model", Model::from_name)?.unwrap_or_default());
    document.program.slots = field(fields, "slots", SlotPolicy::from_name)?.unwrap_or_default();
    document.view = field(fields, "view", tabs::from_name)?.unwrap_or(document.view);
    document.step = field(fields, "step", |text| text.parse().ok())?;
    Ok(document)
}
