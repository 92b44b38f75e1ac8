//! Step, play and scrub through the run.

use super::chapters::Chapters;
use super::parts::icon_button;
use crate::shot::Shot;
use crate::state::{Action, Course, Move};
use quadrinity_core::Model;
use quadrinity_diagram::internal::{Sketch, Stage};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The track is marked at no more places than this, however long the run.
const MARKED_PLACES: usize = 150;
/// With more steps than this, there is no room for the marks to carry their stages' numbers.
const NUMBERED_STEPS: usize = 22;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub shot: Rc<Shot>,
    pub filters_steps: bool,
    pub playing: bool,
    pub dispatch: Callback<Action>,
}

/// What stays the same from step to step.
struct Track {
    /// The slider's positions are those in here.
    steps: Vec<usize>,
    stages: Vec<Stage>,
    marks: Html,
}

#[component]
pub fn Timeline(props @ Props { shot, filters_steps, playing, dispatch }: &Props) -> Html {
    let (sketch, step, last_step) = (shot.sketch(), shot.look.step, shot.sketch().last_step());
    let current = sketch.step(step);
    let sentence = current.map_or("Nothing has been declared yet.", |step| &step.sentence);
    let only = shot.look.selected.filter(|_| *filters_steps);
    let track = use_memo((shot.report.clone(), only), |_| Track::new(Course { sketch, only }));
    let (position, end) =
        (track.steps.partition_point(|&kept| kept < step), track.steps.len().saturating_sub(1));
    let on = |action: Action| dispatch.reform(move |_| action.clone());
    let go = |movement: Move| on(movement.into());
    let positions = track.clone();
    let oninput = dispatch.reform(move |event: InputEvent| {
        let position = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        Move::To(positions.steps.get(position).copied().unwrap_or(step)).into()
    });
    // Yew sets a value before the other attributes, and the browser would clamp it to the old maximum.
    let scrubber = use_node_ref();
    use_effect_with((scrubber.clone(), position, end), |(scrubber, position, _)| {
        if let Some(scrubber) = scrubber.cast::<HtmlInputElement>() {
            scrubber.set_value_as_number(*position as f64);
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
                { icon_button("First step", "M4 3v10M12 3 7 8l5 5", go(Move::First)) }
                { icon_button("Previous step", "M10 3 5 8l5 5", go(Move::Back)) }
                <button type="button" class="button play" onclick={on(Action::TogglePlay)}>
                    { if *playing { "Pause" } else { "Play" } }
                </button>
                { icon_button("Next step", "m6 3 5 5-5 5", go(Move::Forward)) }
                { icon_button("Last step", "M12 3v10M4 3l5 5-5 5", go(Move::Last)) }
                <div class="track">
                    { track.marks.clone() }
                    <input type="range" ref={scrubber} aria-label="Step" min="0" max={end.to_string()}
                        aria-valuetext={only.map(|_| step.to_string())} {oninput} />
                </div>
            </div>
            <Chapters ..props.clone() />
            if shot.report.program.model == Model::Raku {
                <div class="stages" role="group" aria-label="The seven stages of a role's life">
                    for stage in Stage::ALL {
                        <button type="button" title={format!("Go to the next step of stage {}: {}", stage.number(), stage.title())}
                            aria-current={current.is_some_and(|step| step.stage == Some(stage)).then_some("step")}
                            disabled={!track.stages.contains(&stage)}
                            onclick={go(Move::Stage(stage))}>
                            <b>{ stage.number() }</b><span>{ stage.title() }</span>
                        </button>
                    }
                </div>
            }
        </div>
    }
}

impl Track {
    fn new(course: Course) -> Self {
        let steps: Vec<usize> = course.steps().collect();
        let has = |stage: &Stage| {
            steps.iter().any(|&step| course.sketch.step(step).and_then(|it| it.stage) == Some(*stage))
        };
        Self {
            stages: Stage::ALL.into_iter().filter(has).collect(),
            marks: marks(course.sketch, &steps),
            steps,
        }
    }
}

/// Marks those of `steps` that are stages, and the one that failed.
fn marks(sketch: &Sketch, steps: &[usize]) -> Html {
    let end = steps.len().saturating_sub(1).max(1);
    let placed =
        steps.iter().enumerate().filter_map(|(position, &step)| Some((position, sketch.step(step)?)));
    let mut marked: Vec<_> = placed.filter(|(_, step)| step.failed || step.stage.is_some()).collect();
    marked.dedup_by_key(|(position, step)| (*position * MARKED_PLACES / end, step.failed));
    let marks = marked.into_iter().map(|(position, step)| {
        let style = format!("left:{}%", 100.0 * position as f32 / end as f32);
        match step.stage {
            Some(stage) if !step.failed => html! { <i ~style={style}>{ stage.number() }</i> },
            _ => html! { <i ~style={style} class="failed">{ "✕" }</i> },
        }
    });
    html! {
        <div class={classes!("marks", (end > NUMBERED_STEPS).then_some("crowded"))} aria-hidden="true">
            { for marks }
        </div>
    }
}
