//! The selected node: its HOW, flags, members and origin, linked to the source.

use super::parts::{CROSS, icon_button, labelled_source_link, source_link};
use super::why_pane::why_button;
use super::{PaneProps, on};
use crate::EditorHandle;
use crate::protocol::Report;
use crate::state::Action;
use crate::tutorial::TermLink;
use quadrinity_core::Model;
use quadrinity_diagram::internal::{Section, explain_flag};
use yew::prelude::*;

#[component]
pub fn Inspector(PaneProps { state, editor, .. }: &PaneProps) -> Html {
    let (Some(picture), Some(node)) = (&state.picture, state.selected_node()) else { return Html::default() };
    let inspection = &node.inspection;
    html! {
        <section class={classes!("pane", "inspector", state.is_stale().then_some("stale"))} aria-label="Inspector"
            data-testid="inspector">
            <div class="pane-bar">
                <h2><TermLink term={node.kind.name()} />{ " " }<code>{ &inspection.name }</code></h2>
                <div class="actions">
                    if let Some(span) = inspection.span.filter(|_| !state.is_stale()) {
                        { why_button(state, "Why is this type as it is?", span) }
                    }
                    if let Some(listing) = picture.diagram.types.iter().find(|listing| listing.node == state.selected) {
                        <button type="button" class="button quiet" title="Draw only this and its neighbours"
                            onclick={on(state, Action::Focus(Some(listing.key.clone())))}>{ "Focus" }</button>
                    }
                    { icon_button("Close the inspector", CROSS, on(state, Action::Select(None))) }
                </div>
            </div>
            <div class="pane-body" tabindex="0">
                <p class="aside">{ node.kind.explanation() }</p>
                <dl>
                    <dt>{ "Origin" }</dt>
                    <dd>
                        { &inspection.origin }{ " " }
                        if let Some(span) = inspection.span {
                            { labelled_source_link(editor, picture, span, "Show in the program") }
                        }
                    </dd>
                    if !inspection.how.is_empty() {
                        <dt>{ "HOW" }</dt>
                        <dd><code>{ &inspection.how }</code></dd>
                    }
                    if !inspection.how.is_empty() && picture.program.model == Model::Raku {
                        <dt>{ "Flags" }</dt>
                        <dd>
                            for &flag in &inspection.flags {
                                <span class="flag" title={explain_flag(flag)}><TermLink term={flag.name()} /></span>{ " " }
                            }
                            if inspection.flags.is_empty() { { "none" } }
                        </dd>
                    }
                    { for inspection.sections.iter().map(|part| section(editor, picture, part, state.step)) }
                </dl>
            </div>
        </section>
    }
}

fn section(editor: &EditorHandle, picture: &Report, section: &Section, step: usize) -> Html {
    let entries: Vec<_> = section.entries.iter().filter(|entry| entry.step <= step).collect();
    if entries.is_empty() {
        return Html::default();
    }
    html! {
        <>
            <dt>{ &section.title }</dt>
            for entry in entries {
                <dd>
                    <code>{ &entry.code }</code>{ " " }
                    <span class="aside">{ &entry.remark }</span>{ " " }
                    { source_link(editor, picture, entry.span) }
                </dd>
            }
        </>
    }
}
