//! One lesson: its prose, its exercise, and the way to its neighbours. It opens the lesson's program.

use super::exercise::Exercise;
use super::lesson_job::{LessonJob, Reply, Task, use_lesson_job};
use super::{CONTENTS, lesson_address, prose};
use crate::components::{PaneProps, on};
use crate::document::{Document, Program};
use crate::site::DocumentKeeper;
use crate::state::Action;
use quadrinity_core::Question;
use quadrinity_lessons::{Catalogue, Lesson};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct LessonProps {
    pub keeper: DocumentKeeper,
    pub pane: PaneProps,
    pub catalogue: Rc<Catalogue>,
    pub position: usize,
}

impl LessonProps {
    pub fn lesson(&self) -> &Lesson {
        &self.catalogue.lessons[self.position]
    }

    /// Whether the editor holds this lesson's program, or the reader's version of it.
    pub fn is_open(&self) -> bool {
        self.keeper.lesson().as_ref() == Some(&self.lesson().slug)
    }
}

#[component]
pub fn LessonPage(props: &LessonProps) -> Html {
    use_opening(props);
    let (lesson, lessons, position) = (props.lesson(), &props.catalogue.lessons, props.position);
    let state = &props.pane.state;
    let previous = position.checked_sub(1).map(|position| &lessons[position]);
    html! {
        <article class="lesson" data-lesson={props.is_open().then(|| lesson.slug.clone())}>
            <p class="aside">{ format!("Lesson {} of {} · {}", position + 1, lessons.len(), lesson.chapter) }</p>
            <h2 tabindex="-1" data-landing="">{ &lesson.title }</h2>
            { prose(&lesson.prose) }
            // The question is about the starting program, and may mean nothing to another.
            if let Some(why) = lesson.why.as_ref().filter(|_| props.is_open() && *state.program.source == lesson.start) {
                <p class="suggestion">
                    { "Ask the playground to explain " }
                    <button type="button" class="source-link"
                        onclick={on(state, Action::Ask(Some(Question::Expression(why.clone()))))}>
                        <code>{ why }</code>
                    </button>
                </p>
            }
            <Exercise ..props.clone() />
            <nav class="neighbours" aria-label="Other lessons">
                if let Some(previous) = previous {
                    <a rel="prev" href={lesson_address(&previous.slug)}><small>{ "‹ Previous" }</small>{ &previous.title }</a>
                }
                if let Some(next) = lessons.get(position + 1) {
                    <a rel="next" href={lesson_address(&next.slug)}><small>{ "Next ›" }</small>{ &next.title }</a>
                } else {
                    <a rel="next" href={CONTENTS}><small>{ "The end" }</small>{ "All lessons" }</a>
                }
            </nav>
        </article>
    }
}

/// Has the keeper open the lesson, as soon as the engine has said which step it starts at.
#[hook]
fn use_opening(props: &LessonProps) {
    let lesson = props.lesson();
    let program = Program {
        slots: lesson.slots,
        study: lesson.study.clone(),
        ..Program::new(&lesson.start, lesson.model)
    };
    let job =
        lesson.step.clone().map(|step| LessonJob { program: program.clone(), task: Task::FindStep(step) });
    let reply = use_lesson_job(&props.pane.host, job);
    let is_due = !props.is_open() && (lesson.step.is_none() || reply.is_some());
    let step = if let Some(Reply::Step(step)) = reply { step } else { None };

    let (keeper, slug, view) = (props.keeper.clone(), lesson.slug.clone(), lesson.view);
    use_effect_with(is_due, move |&is_due| {
        if is_due {
            keeper.open_lesson(&slug, Document { program, view, step, ..Document::default() });
        }
    });
}
