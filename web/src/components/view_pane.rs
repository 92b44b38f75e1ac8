//! The chosen view of the run: its switches, counter, graph, legend and timeline.

use super::canvas::Canvas;
use super::chooser::{Chooser, titles};
use super::export_menu::ExportMenu;
use super::flag_table::FlagTable;
use super::keyboard::action_for_key;
use super::legend::legend;
use super::parts::plural;
use super::picture::PictureProps;
use super::search::Search;
use super::timeline::Timeline;
use super::{PaneProps, on};
use crate::shot::Shot;
use crate::state::{Action, Attend, State};
use quadrinity_core::Model;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Level, RoleCounts, tabs};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn ViewPane(pane: &PaneProps) -> Html {
    let state = &pane.state;
    let dispatcher = state.dispatcher();
    let dispatch = use_callback((), move |action, ()| dispatcher.dispatch(action));
    let (stale, is_graph) = (state.is_stale(), state.options.view != View::Compare);
    let onkeydown = {
        let dispatch = dispatch.clone();
        move |event: KeyboardEvent| {
            if let Some(action) = action_for_key(&event).filter(|_| is_graph) {
                event.prevent_default();
                dispatch.emit(action);
            }
        }
    };
    html! {
        <section class={classes!("pane", "view-pane", stale.then_some("stale"))} aria-label="Metamodel" {onkeydown}>
            <div class="pane-bar">
                <div class="tabs" role="group" aria-label="View">
                    for view in tabs::of(state.program.model) {
                        <button type="button" aria-pressed={(view == state.options.view).to_string()}
                            onclick={on(state, Action::ShowView(view))}>{ view.title() }</button>
                    }
                </div>
                if is_graph { <ExportMenu ..pane.clone() /> }
            </div>
            if !is_graph {
                if stale { { stale_notice() } }
                <crate::compare::ComparePane ..pane.clone() />
            } else if let Some(shot) = &state.shot {
                { drawn_view(state, shot, &dispatch) }
            } else {
                <div class="canvas" />
            }
        </section>
    }
}

fn stale_notice() -> Html {
    html! { <p class="stale-notice" role="status"><span>{ "Out of date: this is the last program that ran." }</span></p> }
}

fn drawn_view(state: &State, shot: &Rc<Shot>, dispatch: &Callback<Action>) -> Html {
    let (sketch, attention) = (shot.sketch(), &state.attention);
    let drawn = PictureProps { shot: shot.clone(), dispatch: dispatch.clone() };
    html! {
            <>
                <div class="view" data-view={sketch.view.name()}>
                    <div class="figure-bar">
                        if sketch.view == View::Members {
                            <Subject ..drawn.clone() />
                        } else if shot.report.program.model == Model::Raku && sketch.view != View::Archetypes {
                            { counter(sketch.role_counts(state.step)) }
                        }
                        <label class="switch" title="Also draw types such as Any and Mu">
                            <input type="checkbox" checked={state.options.builtins}
                                onchange={dispatch.reform(|_| Action::ToggleBuiltins)} />
                            { "Built-in types" }
                        </label>
                        // Raku has its built-in types to be found.
    if !sketch.types.is_empty() || shot.report.program.model == Model::Raku { <Search report={&shot.report} {dispatch} /> }
                    </div>
                    for note in &sketch.notes { <p class="note">{ note }</p> }
                    <div class="sheets">
                        <div class="figure">
                            if state.is_stale() { { stale_notice() } }
                            <Canvas {shot} zoom={attention.zoom} cue={attention.cue} is_filled={state.is_filled} {dispatch}>
                                { legend(&drawn, state.drawer) }
                                { caption(state, shot, dispatch) }
                            </Canvas>
                        </div>
                        if sketch.view == View::Archetypes { <FlagTable ..drawn /> }
                    </div>
                </div>
                <Timeline {shot} filters_steps={attention.filters_steps} playing={state.playing} {dispatch} />
            </>
        }
}

/// What the picture leaves out, and the way back to the whole.
fn caption(state: &State, Shot { drawing, look, .. }: &Shot, dispatch: &Callback<Action>) -> Html {
    let way_back = match drawing.level {
        Level::Members => None,
        _ if look.focus.is_some() => Some(("Show all", Attend::Focus(None))),
        level => (level == Level::CloseUp).then_some(("Overview", Attend::ShowOverview)),
    };
    let advice = match drawing.level {
        _ if state.inspected().is_some() || drawing.shapes.is_empty() => "",
        Level::Cards => "Select any shape to inspect it.",
        Level::Members => "",
        _ => "Select any shape to open it.",
    };
    html! {
        <div class="caption">
            <p class={if drawing.note.is_some() { "note" } else { "aside" }} title={drawing.note.clone()}>
                { drawing.note.as_deref().unwrap_or(advice) }
            </p>
            if let Some((label, attend)) = way_back {
                <button type="button" class="button" onclick={dispatch.reform(move |_| attend.clone().into())}>{ label }</button>
            }
        </div>
    }
}

/// Chooses the type whose members are listed.
#[component]
fn Subject(PictureProps { shot, dispatch }: &PictureProps) -> Html {
    let sketch = shot.sketch();
    let offer = use_memo(shot.report.clone(), |_| {
        let types: Rc<[usize]> =
            sketch.nodes.iter().filter(|node| !node.is_aside).map(|node| node.listing).collect();
        (titles(types.iter().map(|&each| sketch.types[each].described())), types)
    });
    let (options, types) = (*offer).clone();
    let subject = shot.look.members_node(sketch).map(|node| sketch.nodes[node].listing);
    let chosen = types.iter().position(|&each| Some(each) == subject);
    html! {
        if !types.is_empty() {
            <Chooser label="Members of" {options} {chosen}
                onchoose={dispatch.reform(move |position: usize| Attend::Choose(types[position]).into())} />
        }
    }
}

fn counter(counts: RoleCounts) -> Html {
    html! {
        <p class="counter" data-testid="counter">
            <span class="total"><b>{ counts.total() }</b>{ " " }{ plural(counts.total(), "role object") }</span>
            for (kind, count) in counts.by_kind() {
                { " " }
                <span title={kind.explanation()}>
                    <b>{ count }</b>{ " " }{ plural(count, kind.name()) }
                </span>
            }
        </p>
    }
}
