//! Small pieces that several panes use.

use crate::EditorHandle;
use crate::positions::line_number;
use crate::protocol::Report;
use quadrinity_core::{Model, Span};
use quadrinity_diagram::internal::{Face, face};
use yew::prelude::*;

pub const CROSS: &str = "m4 4 8 8M12 4l-8 8";

/// A button that shows only an icon, which is a path on a grid of 16 by 16.
pub fn icon_button(label: &'static str, path: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="icon-button" title={label} aria-label={label} {onclick}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
        </button>
    }
}

/// "line 3", which selects `span` in the editor. Nothing if there is no span, or it is in a question.
pub fn source_link(editor: &EditorHandle, report: &Report, span: Option<Span>) -> Html {
    let Some((span, (file, text, inside))) = span.and_then(|span| Some((span, report.locate(span)?))) else {
        return Html::default();
    };
    let of_file = file
        .map(|path| format!(" of {}", quadrinity_diagram::internal::short_path(path)))
        .unwrap_or_default();
    labelled_source_link(editor, report, span, &format!("line {}{of_file}", line_number(text, inside)))
}

pub fn labelled_source_link(editor: &EditorHandle, report: &Report, span: Span, label: &str) -> Html {
    let Some((file, source, span)) = report.locate(span) else { return Html::default() };
    let (editor, file, source) = (editor.clone(), file.map(String::from), source.clone());
    html! {
        <button type="button" class="source-link" onclick={move |_| editor.go_to(file.clone(), &source, span)}>
            { label }
        </button>
    }
}

pub fn model_title(model: Model) -> String {
    let Face { title, language, .. } = face(model);
    language.map_or_else(|| title.to_owned(), |language| format!("{title} ({language})"))
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
