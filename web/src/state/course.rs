//! The steps that the timeline runs over, and the ways to move among them.

use quadrinity_diagram::internal::{Sketch, Stage};

#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub sketch: &'a Sketch,
    /// The type whose steps alone are kept.
    pub only: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    First,
    Back,
    Forward,
    Last,
    /// To the end of the chapter before.
    BackOver,
    /// To the end of this chapter or, from there, of the next.
    Over,
    To(usize),
    /// To the first step of this chapter.
    Chapter(usize),
    /// To the next step of this stage, round to the first after the last.
    Stage(Stage),
}

impl Course<'_> {
    pub fn keeps(self, step: usize) -> bool {
        self.only.is_none_or(|only| self.sketch.is_about(step, only))
    }

    pub fn steps(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=self.sketch.last_step()).filter(move |&step| self.keeps(step))
    }

    /// A move that leads nowhere stays at `step`.
    pub fn destination(self, step: usize, movement: Move) -> usize {
        let (sketch, is_kept) = (self.sketch, |step: &usize| self.keeps(*step));
        let after = |step: usize| (step + 1..=sketch.last_step()).filter(is_kept);
        let before = |step: usize| (0..step).rfind(is_kept);
        let chapter_of = |step| sketch.chapter_at(step).map(|chapter| &sketch.chapters[chapter]);
        let found = match movement {
            Move::First => self.steps().next(),
            Move::Back => before(step),
            Move::Forward => after(step).next(),
            Move::Last => self.steps().next_back(),
            Move::BackOver => chapter_of(step).and_then(|chapter| before(chapter.first_step)),
            Move::Over => after(step).next().and_then(chapter_of).and_then(|next| before(next.last_step + 1)),
            Move::To(step) => Some(step.min(sketch.last_step())),
            Move::Chapter(chapter) => sketch.chapters.get(chapter).map(|chapter| chapter.first_step),
            Move::Stage(stage) => {
                let mut round = after(step).chain((1..=step).filter(is_kept));
                round.find(|&step| sketch.step(step).is_some_and(|step| step.stage == Some(stage)))
            }
        };
        found.unwrap_or(step)
    }
}
