//! The selected type: its HOW, flags, members and origin, linked to the source.

use super::parts::{CROSS, icon_button, labelled_source_link, source_link};
use super::why_pane::why_button;
use super::{PaneProps, on};
use crate::EditorHandle;
use crate::shot::Shot;
use crate::state::Attend;
use crate::tutorial::TermLink;
use quadrinity_core::{Model, Question};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Section, explain_flag};
use web_sys::Element;
use yew::prelude::*;

#[component]
pub fn Inspector(PaneProps { state, editor, .. }: &PaneProps) -> Html {
    let body = use_node_ref();
    let found = state.shot.as_ref().map(|shot| (shot.look.selected, shot.look.member.clone()));
    use_effect_with((body.clone(), found), |(body, _)| show_found_entry(body));
    let Some((shot, index)) = state.shot.as_ref().zip(state.inspected()) else { return Html::default() };
    let (picture, listing) = (&shot.report, &shot.sketch().types[index]);
    let inspection = &listing.inspection;
    html! {
        <section class={classes!("pane", "inspector", state.is_stale().then_some("stale"))} aria-label="Inspector"
            data-testid="inspector">
            <div class="pane-bar">
                <h2><TermLink term={listing.kind.name()} />{ " " }<code>{ &inspection.name }</code></h2>
                <div class="actions">
                    if let Some(span) = inspection.span.filter(|_| !state.is_stale()) {
                        { why_button(state, "Why is this type as it is?", match state.program.model {
                            Model::Raku => Question::Type(listing.key.clone()),
                            _ => Question::Place(span),
                        }) }
                    }
                    if !listing.nodes.is_empty() && shot.sketch().view != View::Members {
                        <button type="button" class="button quiet" title="Draw only this and its neighbours"
                            onclick={on(state, Attend::Focus(Some(index)))}>{ "Focus" }</button>
                    }
                    { icon_button("Close the inspector", CROSS, on(state, Attend::Dismiss)) }
                </div>
            </div>
            <div class="pane-body" tabindex="0" ref={body}>
                <p class="aside">{ listing.kind.explanation() }</p>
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
                    { for inspection.sections.iter().map(|part| section(editor, shot, part)) }
                </dl>
            </div>
        </section>
    }
}

fn show_found_entry(body: &NodeRef) {
    let Some(body) = body.cast::<Element>() else { return };
    let top = |element: &Element| element.get_bounding_client_rect().top() as i32;
    let found = body.query_selector(".found").ok().flatten();
    body.set_scroll_top(
        found.map_or(0, |found| body.scroll_top() + top(&found) - top(&body) - body.client_height() / 2),
    );
}

fn section(editor: &EditorHandle, Shot { report, look, .. }: &Shot, section: &Section) -> Html {
    let entries: Vec<_> = section.entries.iter().filter(|entry| entry.step <= look.step).collect();
    if entries.is_empty() {
        return Html::default();
    }
    html! {
        <>
            <dt>{ &section.title }</dt>
            for entry in entries {
                <dd class={(entry.member.is_some() && entry.member == look.member).then_some("found")}>
                    <code>{ &entry.code }</code>{ " " }
                    <span class="aside">{ &entry.remark }</span>{ " " }
                    { source_link(editor, report, entry.span) }
                </dd>
            }
        </>
    }
}
