//! The one description of a picture, from which both SVG text and a page's DOM are made.

/// An SVG element. Nothing in it is escaped: that is for whoever writes it out.
#[derive(Clone, Debug, PartialEq)]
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

    /// Sets a coordinate or a length, to a tenth of a pixel.
    pub(crate) fn with_number(self, name: &'static str, value: f32) -> Self {
        self.with(name, rounded(value))
    }

    pub(crate) fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(crate) fn with_text(mut self, text: &str) -> Self {
        self.text = Some(text.to_owned());
        self
    }

    pub(crate) fn keyed(mut self, key: usize) -> Self {
        self.key = Some(key);
        self
    }

    pub(crate) fn moved_to(self, x: f32, y: f32) -> Self {
        self.with("transform", format!("translate({} {})", rounded(x), rounded(y)))
    }

    pub(crate) fn group(class: &str) -> Self {
        Self::new("g").with("class", class)
    }

    pub(crate) fn path(class: &str, data: String) -> Self {
        Self::new("path").with("class", class).with("d", data)
    }

    pub(crate) fn label(class: &str, text: &str, x: f32, y: f32, font_size: f32) -> Self {
        let element = Self::new("text").with("class", class).with_number("x", x).with_number("y", y);
        element.with_number("font-size", font_size).with_text(text)
    }

    pub(crate) fn rectangle(class: &str, x: f32, y: f32, width: f32, height: f32) -> Self {
        let element = Self::new("rect").with("class", class).with_number("x", x).with_number("y", y);
        element.with_number("width", width).with_number("height", height)
    }

    pub(crate) fn circle(class: &str, x: f32, y: f32, radius: f32) -> Self {
        let element = Self::new("circle").with("class", class);
        element.with_number("cx", x).with_number("cy", y).with_number("r", radius)
    }

    /// Appends it to `xml`, escaped.
    pub(crate) fn write(&self, xml: &mut String) {
        *xml += &format!("<{}", self.tag);
        for (name, value) in &self.attributes {
            *xml += &format!(" {name}=\"{}\"", escaped(value));
        }
        match &self.text {
            Some(text) => *xml += &format!(">{}</{}>\n", escaped(text), self.tag),
            None if self.children.is_empty() => *xml += "/>\n",
            None => {
                *xml += ">\n";
                self.children.iter().for_each(|child| child.write(xml));
                *xml += &format!("</{}>\n", self.tag);
            }
        }
    }
}

pub fn rounded(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
