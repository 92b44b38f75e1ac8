//! The chosen view of the run: its switches, counter, graph, legend and timeline.

use super::canvas::Canvas;
use super::export_menu::ExportMenu;
use super::flag_table::FlagTable;
use super::legend::Legend;
use super::parts::plural;
use super::picture::PictureProps;
use super::search::Search;
use super::timeline::{Timeline, action_for_key};
use super::{PaneProps, on};
use crate::protocol::Report;
use crate::state::{Action, State};
use quadrinity_core::Model;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{RoleCounts, tabs};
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
                // Escape must still close a menu.
                if event.key() != "Escape" {
                    event.prevent_default();
                }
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
                if is_graph {
                    <label class="switch" title="Also draw types such as Any and Mu">
                        <input type="checkbox" checked={state.options.builtins}
                            onchange={on(state, Action::ToggleBuiltins)} />
                        { "Built-in types" }
                    </label>
                    <ExportMenu ..pane.clone() />
                }
            </div>
            if stale {
                <p class="stale-notice" role="status">{ "Out of date: this is the last program that ran." }</p>
            }
            if !is_graph {
                <crate::compare::ComparePane ..pane.clone() />
            } else if let Some(picture) = &state.picture {
                { drawn_view(state, picture, &dispatch) }
            } else {
                <div class="canvas" />
            }
        </section>
    }
}

fn drawn_view(state: &State, picture: &Rc<Report>, dispatch: &Callback<Action>) -> Html {
    let (diagram, step) = (&picture.diagram, state.step);
    let (selected, lit) = (state.selected, state.lit_answer());
    let drawn = PictureProps { picture: picture.clone(), step, selected, lit, dispatch: dispatch.clone() };
    html! {
        <>
            <div class="view" data-view={diagram.view.name()}>
                <div class="figure">
                    <div class="figure-bar">
                        if picture.program.model == Model::Raku && diagram.view != View::Archetypes {
                            { counter(diagram.role_counts(step)) }
                        }
                        if !diagram.types.is_empty() { <Search {picture} {dispatch} /> }
                    </div>
                    for note in &diagram.notes { <p class="note">{ note }</p> }
                    <Canvas ..drawn.clone() />
                    <Legend ..drawn.clone() />
                </div>
                if diagram.view == View::Archetypes { <FlagTable ..drawn /> }
            </div>
            <Timeline {picture} {step} playing={state.playing} {dispatch} />
        </>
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
