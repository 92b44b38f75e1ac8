//! The HTML that replaces an example.
//!
//! mdBook reads it as Markdown again. Each example is therefore one line that starts with a comment:
//! CommonMark passes such a line on untouched, also in a list or a quote, and resumes with the next.

use super::marks::Marks;
use quadrinity_core::{DiagnosticKind, Outcome};
use quadrinity_diagram::internal::{READABLE_SCALE, STYLESHEET, Scene};

const START: &str = "<!-- quadrinity -->";

/// The classes of mdBook's dark themes.
const DARK: &str = ":is(.ayu, .coal, .navy)";

const FIGURE_STYLES: &str = "\
    .qd-example { margin: 1em 0; } \
    .qd-example samp { display: block; padding: 0.5em 1em; white-space: pre-wrap; font-size: 0.875em; \
        overflow-wrap: anywhere; border-inline-start: 3px solid #8a93a3; } \
    .qd-example .qd-failure samp { border-color: #e53935; } \
    .qd-picture { overflow-x: auto; } \
    .qd-picture > div > svg { display: block; width: 100%; height: auto; }";

/// One page of the book. Its first picture brings the styles, and its first live example the script.
pub struct Page {
    embed: Option<String>,
    has_script: bool,
    has_styles: bool,
}

impl Page {
    pub fn new(embed: Option<String>) -> Self {
        Self { embed, has_script: false, has_styles: false }
    }

    /// There is none unless the address of `embed.js` is known.
    pub fn live(&mut self, code: &str, marks: &Marks) -> Option<String> {
        let embed = self.embed.as_deref()?;
        let mut html = START.to_owned();
        if !std::mem::replace(&mut self.has_script, true) {
            html += &script(embed);
        }
        let step = marks.step.map(|step| step.to_string());
        let chosen = [
            ("model", Some(marks.model.name())),
            ("slots", marks.slots.map(|slots| slots.name())),
            ("view", marks.view.map(|view| view.name())),
            ("step", step.as_deref()),
        ];
        let chosen = chosen.into_iter().filter_map(|(name, value)| Some((name, value?)));
        html += "<quadrinity-playground";
        for (name, value) in chosen.chain(marks.looks.iter().copied()) {
            html += &format!(" {name}=\"{}\"", escaped(value));
        }
        // The element's text is its program, and mdBook puts line breaks around a `pre`.
        html += "><samp style=\"display: block; white-space: pre; overflow-x: auto\">";
        Some(html + &escaped(code) + "</samp></quadrinity-playground>")
    }

    /// The code, what it had printed by the scene's step, and the picture with its text equivalent.
    pub fn picture(&mut self, code: &str, marks: &Marks, outcome: &Outcome, scene: Scene) -> String {
        let mut html = START.to_owned();
        if !std::mem::replace(&mut self.has_styles, true) {
            let styles = STYLESHEET.replace(".qd-dark", DARK).replace(['\r', '\n'], " ");
            html += &format!("<style>{styles}{FIGURE_STYLES}</style>");
        }
        let language = escaped(marks.language.unwrap_or(marks.model.name()));
        html += "<figure class=\"qd-example\">";
        html += &format!("<pre><code class=\"language-{language}\">{}</code></pre>", escaped(code));
        html += &printed(outcome, scene.look.step);

        // A picture shrinks to its column while it can be read, and then scrolls.
        let width = scene.svg_width();
        let least = (width * READABLE_SCALE).ceil();
        html += "<div class=\"qd-picture\" role=\"img\" tabindex=\"0\" ";
        html += &format!("aria-label=\"{}, described below\">", scene.sketch.view.title());
        html += &format!("<div style=\"min-width: {least}px; max-width: {width}px\">");
        html += &inline(&scene.to_svg());
        html += "</div></div><details><summary>The picture as text</summary>";
        html + &sample("qd-text", &scene.to_text()) + "</details></figure>"
    }
}

/// A relative address counts from the top of the book. mdBook copies a chapter into `index.html` and
/// `print.html` without adjusting its scripts, so only the page's own `path_to_root` knows the way there.
fn script(address: &str) -> String {
    const LOAD: &str = "document.head.appendChild(document.createElement('script')).src = \
        path_to_root + document.currentScript.dataset.embed";
    let is_absolute = address.starts_with('/') || address.contains("://");
    let address = escaped(address);
    if is_absolute {
        format!("<script src=\"{address}\" defer></script>")
    } else {
        format!("<script data-embed=\"{address}\">{LOAD}</script>")
    }
}

fn printed(outcome: &Outcome, step: usize) -> String {
    if step < outcome.events.len() {
        let bytes = outcome.events[..step].last().map_or(0, |event| event.printed as usize);
        return sample("qd-output", outcome.output.get(..bytes).unwrap_or_default());
    }
    let mut html = sample("qd-output", &outcome.output) + &sample("qd-error-output", &outcome.error_output);
    for diagnostic in &outcome.diagnostics {
        let class = if diagnostic.kind == DiagnosticKind::Warning { "qd-warning" } else { "qd-failure" };
        html += &sample(class, &diagnostic.message);
    }
    html
}

/// A browser would drop a line break that came straight after `<pre>`.
fn sample(class: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("<pre class=\"{class}\"><samp>{}</samp></pre>", escaped(text))
}

/// The SVG file on one line, without its own styles, which would outrank the page's in dark themes.
fn inline(svg: &str) -> String {
    let styles = svg.split_once("<style>").zip(svg.split_once("</style>"));
    let (before, after) = styles.map_or((svg, ""), |((before, _), (_, after))| (before, after));
    hidden_from_preprocessors(&[before, after].concat().replace(">\n", ">"))
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    hidden_from_preprocessors(&text)
}

/// Later ones look for `{{#…}}`, or for `$…$` as mathematics.
fn hidden_from_preprocessors(html: &str) -> String {
    html.replace('\n', "&#10;").replace('\r', "&#13;").replace('{', "&#123;").replace('$', "&#36;")
}
