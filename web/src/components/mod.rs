//! The components. They draw what the state holds and dispatch actions; none works out an answer.

mod canvas;
mod editor_pane;
mod flag_table;
mod header;
mod inspector;
mod legend;
mod output_pane;
mod parts;
mod picture;
mod timeline;
mod view_pane;

use crate::examples::EXAMPLES;
use crate::runner::use_runner;
use crate::state::{Action, Progress, State};
use crate::{EditorHandle, Host};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use yew::prelude::*;

/// How long Play shows each step: about the time that its sentence takes to read.
const PLAY_MILLISECONDS: u32 = 1600;

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    pub host: Host,
    /// Gets attached to the playground's editor.
    pub editor: EditorHandle,
    /// The program to start with. The default is the first example.
    pub source: Option<Rc<str>>,
}

/// What each of the playground's panes is given.
#[derive(Clone, PartialEq, Properties)]
pub struct PaneProps {
    state: UseReducerHandle<State>,
    editor: EditorHandle,
}

/// A callback that dispatches `action`, whatever its event.
fn on<E>(state: &UseReducerHandle<State>, action: Action) -> Callback<E> {
    let dispatcher = state.dispatcher();
    Callback::from(move |_| dispatcher.dispatch(action.clone()))
}

/// The whole playground. It touches nothing outside its own element, and fits that element's width.
#[component]
pub fn Playground(PlaygroundProps { host, editor, source }: &PlaygroundProps) -> Html {
    let state = use_reducer(|| State::new(source.clone().unwrap_or_else(|| EXAMPLES[0].source.into())));
    use_runner(host, &state);
    use_playback(&state);
    let dark = use_dark_scheme();

    let progress = use_drawn_progress(&state);

    let pane = PaneProps { state, editor: editor.clone() };
    html! {
        <div class={classes!("playground", dark.then_some("qd-dark"))} data-progress={progress}>
            <style>{ quadrinity_diagram::STYLESHEET }</style>
            <header::Header ..pane.clone() />
            <div class="panes">
                <editor_pane::EditorPane host={host.clone()} pane={pane.clone()} />
                <output_pane::OutputPane ..pane.clone() />
                <view_pane::ViewPane ..pane.clone() />
                <inspector::Inspector ..pane />
            </div>
        </div>
    }
}

/// How the run stands, for scripts that wait on the page. Yew may pause between drawing a parent and
/// its children, so a run counts as over only once its effects have run.
#[hook]
fn use_drawn_progress(state: &State) -> &'static str {
    let progress = match state.progress {
        _ if state.request().is_some() => "running",
        Progress::Stopped => "stopped",
        Progress::Crashed(_) => "crashed",
        _ => "finished",
    };
    let drawn = use_state_eq(|| progress);
    let setter = drawn.setter();
    use_effect_with(progress, move |progress| setter.set(progress));
    if progress == *drawn { progress } else { "running" }
}

#[hook]
fn use_playback(state: &UseReducerHandle<State>) {
    let advance = on(state, Action::PlayNextStep);
    use_effect_with((state.playing, state.step), move |&(playing, _)| {
        let timer = playing.then(|| Timeout::new(PLAY_MILLISECONDS, move || advance.emit(())));
        move || drop(timer)
    });
}

#[hook]
fn use_dark_scheme() -> bool {
    let query = use_memo((), |()| web_sys::window()?.match_media("(prefers-color-scheme: dark)").ok()?);
    let redraw = use_force_update();
    use_effect_with(query.clone(), move |query| {
        let listener = Option::as_ref(query)
            .map(|query| EventListener::new(query, "change", move |_| redraw.force_update()));
        move || drop(listener)
    });
    Option::as_ref(&query).is_some_and(web_sys::MediaQueryList::matches)
}
