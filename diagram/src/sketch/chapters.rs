//! The timeline's chapters, and the ways to move through it.

use super::Sketch;
use serde::{Deserialize, Serialize};

/// The steps of one declaration, or of a stretch in which the program runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub title: String,
    pub first_step: usize,
    pub last_step: usize,
    /// The type that it declares.
    pub listing: Option<usize>,
}

impl Sketch {
    /// `owners` has, for each step, the type whose declaration it is a part of.
    pub(crate) fn divide_into_chapters(&mut self, owners: &[Option<usize>]) {
        let mut is_begun = vec![false; self.types.len()];
        let mut last_step = 0;
        for run in owners.chunk_by(PartialEq::eq) {
            let (listing, first_step) = (run[0], last_step + 1);
            last_step += run.len();
            let title = match listing {
                Some(index) if std::mem::replace(&mut is_begun[index], true) => {
                    format!("{}, continued", self.types[index].described())
                }
                Some(index) => self.types[index].described(),
                None => "The program runs".to_owned(),
            };
            self.chapters.push(Chapter { title, first_step, last_step, listing });
        }
    }

    /// The position of the chapter that holds `step`. Step 0 is in none.
    pub fn chapter_at(&self, step: usize) -> Option<usize> {
        self.chapters.partition_point(|chapter| chapter.first_step <= step).checked_sub(1)
    }

    /// Whether `step` concerns the type `listing` or a part of it, or belongs to its declaration.
    pub fn is_about(&self, step: usize, listing: usize) -> bool {
        let Some((step, chapter)) = self.step(step).zip(self.chapter_at(step)) else { return false };
        // A role's only declaration stands for the whole role, as it does in the hierarchy.
        let wanted = match self.types[listing].kind {
            crate::Kind::Candidate => self.types[listing].whole,
            _ => listing,
        };
        let mut concerned = step.types.iter().chain(&self.chapters[chapter].listing);
        concerned.any(|&each| each == wanted || self.types[each].whole == wanted)
    }
}
