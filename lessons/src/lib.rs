//! The tutorial: what a lesson is, and how an answer to its exercise is checked.
//!
//! The content is in `static/lessons/`, and `tools/site/lessons.js` turns it into a [`Catalogue`]. Only
//! [`Examiner`] runs programs, so a page that does not use it links no engine.

mod catalogue;
mod examiner;

pub use catalogue::{Catalogue, Check, Lesson, Opening, Probe, Term, term_slug};
pub use examiner::{Examiner, Finding, Verdict};
