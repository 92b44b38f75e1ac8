//! The one description of a picture, from which both SVG text and a page's DOM are made.

/// An SVG element. Nothing in it is escaped: that is for whoever writes it out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Element {
    pub tag: &'static str,
    /// Unique among its siblings and the same at every step. All siblings have one, or none has.
    pub key: Option<usize>,
    pub attributes: Vec<(&'static str, String)>,
    /// An element has text or children, never both.
    pub text: Option<String>,
    pub children: Vec<Element>,
}

impl Element {
    pub(crate) fn new(tag: &'static str) -> Self {
        Self { tag, key: None, attributes: Vec::new(), text: None, children: Vec::new() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }
}
