//! What the address says after its `#`. It needs no browser, so that it can be fuzzed.

use crate::document::{Document, Sight};
use quadrinity_core::{Model, Question, SlotPolicy, Span};
use quadrinity_diagram::internal::{Lead, tabs};

pub const SHARE_VERSION: u32 = 3;

pub const CUT_SHORT: &str = "it is damaged. It may have been cut short when it was copied";

/// Gives the decoded value of a field, by its name.
pub type Fields<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    /// No `#`: a draft, or the first example.
    #[default]
    Home,
    /// `#code=…`, with any of the other fields that [`plain_fields`] writes.
    Code(Box<Document>),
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
        let code = |source: String| {
            plain_document(&source, fields).map_or_else(Self::Damaged, |it| Self::Code(it.into()))
        };
        (fields("code").map(code))
            .or_else(|| fields("share").map(|text| Self::shared(&text)))
            .or_else(|| fields("example").map(Self::Example))
            .or_else(|| fields("lesson").map(Self::Lesson))
            .or_else(|| fields("glossary").map(Self::Glossary))
            .unwrap_or_else(|| Self::Damaged("it names no program, example or lesson".to_owned()))
    }

    fn shared(text: &str) -> Self {
        match text.split_once('.').map(|(version, data)| (version.parse(), data)) {
            Some((Ok(1..=SHARE_VERSION), data)) => Self::Shared(data.to_owned()),
            Some((Ok(_), _)) => Self::Damaged("it was made by another version of Quadrinity".to_owned()),
            _ => Self::Damaged(CUT_SHORT.to_owned()),
        }
    }

    /// Whether it holds or names a program by itself.
    pub fn has_program(&self) -> bool {
        matches!(self, Self::Code(_) | Self::Shared(_) | Self::Example(_))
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
    let place = |text: &str| {
        let (start, end) = text.split_once('-')?;
        Some(Question::Place(Span { start: start.parse().ok()?, end: end.parse().ok()? }))
    };
    let line = |text: &str| text.parse().ok().map(Question::OutputLine);
    let question = fields("why")
        .map(Question::Expression)
        .or(field(fields, "why-at", place)?)
        .or(field(fields, "why-line", line)?)
        .or(fields("why-type").map(Question::Type));
    let (selected, is_asked) = (fields("select"), question.is_some());
    document.sight = Sight {
        builtins: fields("builtins").is_some(),
        question,
        answer: is_asked.then_some(0),
        lit: is_asked && document.step.is_none(),
        inspected: selected.is_some(),
        lead: (selected.is_some() && document.step.is_none()).then_some(Lead::Selection),
        selected,
        focus: fields("focus"),
        ..Sight::default()
    };
    Ok(document)
}

/// The reverse of [`plain_document`].
pub fn plain_fields(Document { program, view, step, sight }: &Document) -> Vec<(&'static str, String)> {
    let mut fields = vec![
        ("code", program.source.to_string()),
        ("model", program.model.name().into()),
        ("slots", program.slots.name().into()),
        ("view", view.name().into()),
    ];
    fields.extend(step.map(|step| ("step", step.to_string())));
    fields.extend(match &sight.question {
        Some(Question::Expression(text)) => Some(("why", text.clone())),
        Some(Question::Place(span)) => Some(("why-at", format!("{}-{}", span.start, span.end))),
        Some(Question::OutputLine(line)) => Some(("why-line", line.to_string())),
        Some(Question::Type(key)) => Some(("why-type", key.clone())),
        _ => None,
    });
    fields.extend(sight.selected.clone().map(|key| ("select", key)));
    fields.extend(sight.focus.clone().map(|key| ("focus", key)));
    fields.extend(sight.builtins.then(|| ("builtins", String::new())));
    fields
}
