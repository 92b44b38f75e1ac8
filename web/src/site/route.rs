//! What the address says after its `#`, and the browser's history.

use crate::document::Document;
use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::internal::tabs;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::{History, UrlSearchParams};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    /// No `#`: a draft, or the first example.
    #[default]
    Home,
    /// `#code=…`, with any of `model`, `slots`, `view` and `step`.
    Code(Document),
    /// `#share=VERSION.DATA`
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
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        // Links are percent-encoded, not form-encoded, so a plus sign is itself.
        let fields = hash.trim_start_matches('#').replace('+', "%2B");
        if fields.is_empty() {
            return Self::Home;
        }
        let fields = UrlSearchParams::new_with_str(&fields).unwrap_throw();
        let code = |source: String| plain_document(&source, &fields).map_or_else(Self::Damaged, Self::Code);
        (fields.get("code").map(code))
            .or_else(|| fields.get("share").map(Self::Shared))
            .or_else(|| fields.get("example").map(Self::Example))
            .or_else(|| fields.get("lesson").map(Self::Lesson))
            .or_else(|| fields.get("glossary").map(Self::Glossary))
            .unwrap_or_else(|| Self::Damaged("it names no program, example or lesson".to_owned()))
    }

    /// Whether the tutorial answers it.
    pub fn is_tutorial(&self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Glossary(_))
    }
}

pub fn plain_document(source: &str, fields: &UrlSearchParams) -> Result<Document, String> {
    fn field<T>(
        fields: &UrlSearchParams,
        name: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let parsed = |text: String| parse(&text).ok_or_else(|| format!("there is no {name} “{text}”"));
        fields.get(name).map(parsed).transpose()
    }
    let mut document = Document::new(source, field(fields, "model", Model::from_name)?.unwrap_or_default());
    document.program.slots = field(fields, "slots", SlotPolicy::from_name)?.unwrap_or_default();
    document.view = field(fields, "view", tabs::from_name)?.unwrap_or(document.view);
    document.step = field(fields, "step", |text| text.parse().ok())?;
    Ok(document)
}

/// The page's whole address, ending in `hash`, which is empty or starts with `#`.
pub fn address(hash: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    [href.split('#').next().unwrap_or_default(), hash].concat()
}

/// The draft that this entry of the history shows. Each tab has its own, and it outlasts a reload.
pub fn entry_draft() -> Option<String> {
    history().state().ok()?.as_string()
}

/// Adds an entry to the history. Browsers may refuse, which costs only the Back button.
pub fn push_entry(hash: &str, draft: Option<&str>) {
    history().push_state_with_url(&JsValue::from(draft), "", Some(&address(hash))).ok();
}

/// Rewrites this entry. Without `hash`, the address stays.
pub fn replace_entry(hash: Option<&str>, draft: Option<&str>) {
    history().replace_state_with_url(&JsValue::from(draft), "", hash.map(address).as_deref()).ok();
}

fn history() -> History {
    window().history().unwrap_throw()
}

pub fn window() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}
