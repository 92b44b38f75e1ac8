//! The components. They draw what the state holds and dispatch actions; none works out an answer.

mod canvas;
mod chapters;
pub mod chooser;
mod controls;
mod editor_pane;
mod export_menu;
mod file_bar;
mod flag_table;
mod focus;
mod inspector;
mod keyboard;
mod legend;
pub mod menu;
mod output_lines;
mod output_pane;
pub mod parts;
mod picture;
mod search;
mod splitter;
mod timeline;
mod view_pane;
mod why_pane;

pub use editor_pane::slot_policies;
pub use splitter::PaneSizes;

use crate::document::Document;
use crate::runner::use_runner;
use crate::state::{Action, Progress, State};
use crate::{EditorHandle, Host};
use focus::use_kept_focus;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use splitter::Splitter;
use yew::prelude::*;

/// How long Play shows each step: about the time that its sentence takes to read.
const PLAY_MILLISECONDS: u32 = 1600;

#[derive(PartialEq, Properties)]
pub struct PlaygroundProps {
    /// From [`use_playground`].
    pub pane: PaneProps,
    #[prop_or_default]
    pub dark: bool,
    /// Goes above the panes.
    #[prop_or_default]
    pub header: Html,
    /// A pane that goes before the others, such as a lesson.
    #[prop_or_default]
    pub guide: Option<Html>,
    #[prop_or_default]
    pub sizes: PaneSizes,
    #[prop_or_default]
    pub onresize: Callback<PaneSizes>,
}

/// What each of the playground's panes is given.
#[derive(Clone, PartialEq, Properties)]
pub struct PaneProps {
    pub(crate) state: UseReducerHandle<State>,
    pub(crate) editor: EditorHandle,
    pub(crate) host: Host,
}

/// A callback that dispatches `action`, whatever its event.
pub fn on<E>(state: &UseReducerHandle<State>, action: impl Into<Action>) -> Callback<E> {
    let (dispatcher, action) = (state.dispatcher(), action.into());
    Callback::from(move |_| dispatcher.dispatch(action.clone()))
}

/// The state of one playground, kept running. Its owner holds it, so that it can open other documents.
#[hook]
pub fn use_playground<F: FnOnce() -> Document>(host: &Host, editor: &EditorHandle, first: F) -> PaneProps {
    let state = use_reducer(|| State::new(first()));
    use_runner(host, &state);
    use_playback(&state);
    PaneProps { state, editor: editor.clone(), host: host.clone() }
}

/// The whole playground. It touches nothing outside its own element, and fits that element's width.
#[component]
pub fn Playground(PlaygroundProps { pane, dark, header, guide, sizes, onresize }: &PlaygroundProps) -> Html {
    let (progress, root, is_filled) = (use_drawn_progress(&pane.state), use_node_ref(), pane.state.is_filled);
    use_top_layer(&root, is_filled);
    use_kept_focus(&root);
    let sizes = *sizes;
    html! {
        <div class={classes!("playground", dark.then_some("qd-dark"), is_filled.then_some("filled"))} ref={root}
            data-progress={progress} popover={is_filled.then_some("manual")} tabindex="-1"
            onkeydown={keyboard::on_escape(&pane.state)}>
            { header.clone() }
            // `~style` sets the property. A Content-Security-Policy may forbid the attribute.
            <div class="panes" ~style={sizes.style()}>
                if let Some(guide) = guide {
                    <div class="guide">{ guide.clone() }</div>
                    <Splitter label="Width of the tutorial" upright=true percent={sizes.guide}
                        onmove={onresize.reform(move |guide| PaneSizes { guide, ..sizes })} />
                }
                <div class="bench">
                    <div class="column">
                        <editor_pane::EditorPane ..pane.clone() />
                        <Splitter label="Height of the program" upright=false percent={sizes.editor}
                        onmove={onresize.reform(move |editor| PaneSizes { editor, ..sizes })} />
                        <output_pane::OutputPane ..pane.clone() />
                        <why_pane::WhyPane ..pane.clone() />
                        <inspector::Inspector ..pane.clone() />
                    </div>
                    <Splitter label="Width of the program" upright=true percent={sizes.program}
                        onmove={onresize.reform(move |program| PaneSizes { program, ..sizes })} />
                    <view_pane::ViewPane ..pane.clone() />
                </div>
            </div>
        </div>
    }
}

/// Only the top layer is sure to cover a host page, whatever clips or transforms the element.
#[hook]
fn use_top_layer(root: &NodeRef, is_filled: bool) {
    use_effect_with((root.clone(), is_filled), |(root, is_filled)| {
        if let Some(root) = root.cast::<web_sys::HtmlElement>().filter(|_| *is_filled) {
            root.show_popover().ok();
        }
    });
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
pub fn use_dark_scheme() -> bool {
    let query = use_memo((), |()| web_sys::window()?.match_media("(prefers-color-scheme: dark)").ok()?);
    let redraw = use_force_update();
    use_effect_with(query.clone(), move |query| {
        let listener = Option::as_ref(query)
            .map(|query| EventListener::new(query, "change", move |_| redraw.force_update()));
        move || drop(listener)
    });
    Option::as_ref(&query).is_some_and(web_sys::MediaQueryList::matches)
}
