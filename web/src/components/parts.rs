//! Small pieces that several panes use.

use crate::EditorHandle;
use crate::positions::line_number;
use crate::protocol::Report;
use quadrinity_core::Span;
use yew::prelude::*;

/// A button that shows only an icon, which is a path on a grid of 16 by 16.
pub fn icon_button(label: &'static str, path: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="icon-button" title={label} aria-label={label} {onclick}>
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
        </button>
    }
}

/// "line 3", which selects `span` in the editor. Nothing if there is no span.
pub fn source_link(editor: &EditorHandle, report: &Report, span: Option<Span>) -> Html {
    let Some(span) = span else { return Html::default() };
    labelled_source_link(editor, report, span, &format!("line {}", line_number(&report.source, span)))
}

pub fn labelled_source_link(editor: &EditorHandle, report: &Report, span: Span, label: &str) -> Html {
    let (editor, source) = (editor.clone(), report.source.clone());
    html! {
        <button type="button" class="source-link" onclick={move |_| editor.select(&source, span)}>
            { label }
        </button>
    }
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}
