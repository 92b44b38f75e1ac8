//! Step, play and scrub through the run.

use super::parts::icon_button;
use crate::protocol::Report;
use crate::state::Action;
use quadrinity_core::Model;
use quadrinity_diagram::internal::{Drawing, Stage};
use std::rc::Rc;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// The track is marked at no more places than this, however long the run.
const MARKED_PLACES: usize = 150;
/// With more steps than this, there is no room for the marks to carry their stages' numbers.
const NUMBERED_STEPS: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Rc<Report>,
    pub step: usize,
    pub playing: bool,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Timeline(Props { picture, step, playing, dispatch }: &Props) -> Html {
    let (diagram, last_step) = (&picture.diagram, picture.diagram.last_step());
    let current = diagram.step(*step);
    let sentence = current.map_or("Nothing has been declared yet.", |step| &step.sentence);
    let marks = use_memo(picture.clone(), |picture| marks(&picture.diagram));
    let on = |action: Action| dispatch.reform(move |_| action.clone());
    let oninput = dispatch.reform(|event: InputEvent| {
        Action::GoToStep(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize)
    });
    // Yew sets a value before the other attributes, and the browser would clamp it to the old maximum.
    let scrubber = use_node_ref();
    use_effect_with((scrubber.clone(), *step, last_step), |(scrubber, step, _)| {
        if let Some(scrubber) = scrubber.cast::<HtmlInputElement>() {
            scrubber.set_value_as_number(*step as f64);
        }
    });

    let failed = current.is_some_and(|step| step.failed);
    html! {
        <div class="timeline" role="group" aria-label="Timeline">
            <p class={classes!("sentence", failed.then_some("failed"))} aria-live="polite">
                <span class="step-number" data-testid="step">{ format!("Step {step} of {last_step}") }</span>
                <span data-testid="sentence">{ sentence }</span>
            </p>
            <div class="transport">
                { icon_button("First step", "M4 3v10M12 3 7 8l5 5", on(Action::GoToStep(0))) }
                { icon_button("Previous step", "M10 3 5 8l5 5", on(Action::StepBack)) }
                <button type="button" class="button play" onclick={on(Action::TogglePlay)}>
                    { if *playing { "Pause" } else { "Play" } }
                </button>
                { icon_button("Next step", "m6 3 5 5-5 5", on(Action::StepForward)) }
                { icon_button("Last step", "M12 3v10M4 3l5 5-5 5", on(Action::GoToStep(last_step))) }
                <div class="track">
                    { (*marks).clone() }
                    <input type="range" ref={scrubber} aria-label="Step" min="0" max={last_step.to_string()} {oninput} />
                </div>
            </div>
            if picture.program.model == Model::Raku {
                <div class="stages" role="group" aria-label="The seven stages of a role's life">
                    for stage in Stage::ALL {
                        <button type="button" title={format!("Go to the next step of stage {}: {}", stage.number(), stage.title())}
                            aria-current={current.is_some_and(|step| step.stage == Some(stage)).then_some("step")}
                            disabled={diagram.steps.iter().all(|step| step.stage != Some(stage))}
                            onclick={on(Action::GoToStage(stage))}>
                            <b>{ stage.number() }</b><span>{ stage.title() }</span>
                        </button>
                    }
                </div>
            }
        </div>
    }
}

/// Marks the steps that are stages, and the one that failed.
fn marks(diagram: &Drawing) -> Html {
    let last_step = diagram.last_step();
    let mut marked: Vec<_> =
        (1..).zip(&diagram.steps).filter(|(_, step)| step.failed || step.stage.is_some()).collect();
    marked.dedup_by_key(|(number, step)| (*number * MARKED_PLACES / last_step, step.failed));
    let marks = marked.into_iter().map(|(number, step)| {
        let style = format!("left:{}%", 100.0 * number as f32 / last_step as f32);
        match step.stage {
            Some(stage) if !step.failed => html! { <i {style}>{ stage.number() }</i> },
            _ => html! { <i {style} class="failed">{ "✕" }</i> },
        }
    });
    html! {
        <div class={classes!("marks", (last_step > NUMBERED_STEPS).then_some("crowded"))} aria-hidden="true">
            { for marks }
        </div>
    }
}

/// The timeline's keys, which work anywhere in the view.
pub fn action_for_key(event: &KeyboardEvent) -> Option<Action> {
    if event.shift_key() || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return None;
    }
    let target = event.target_dyn_into::<Element>()?;
    // These have uses of their own for the keys.
    if target.closest("[type=search], .menu, .description").ok()?.is_some() {
        return None;
    }
    match event.key().as_str() {
        "ArrowLeft" => Some(Action::StepBack),
        "ArrowRight" => Some(Action::StepForward),
        "Home" => Some(Action::GoToStep(0)),
        "End" => Some(Action::GoToStep(usize::MAX)),
        "Escape" => Some(Action::Select(None)),
        " " if target.matches("button, summary, [type=checkbox]") == Ok(false) => Some(Action::TogglePlay),
        _ => None,
    }
}
