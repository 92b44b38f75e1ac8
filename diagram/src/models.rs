//! All that this crate knows of each model. A model's own folder declares it, and this file lists the four.

use crate::compare::Dialect;
use crate::history::History;
use crate::sketch::Sketch;
use crate::{Explanation, Options, View, parrot, scheme, smop, views};
use quadrinity_core::Model;

pub struct Declaration {
    pub face: Face,
    /// Draws one of its own views.
    pub sketch: fn(&History, &Options) -> Sketch,
    pub explanations: fn(&History) -> Vec<Explanation>,
    /// How it takes part in a comparison.
    pub dialect: Dialect,
}

/// What a page shows of a model before anything has run.
#[derive(Clone, Copy)]
pub struct Face {
    pub title: &'static str,
    /// The language of its programs, unless that goes without saying.
    pub language: Option<&'static str>,
    /// Its graphs. The first is the default.
    pub views: &'static [View],
    /// What an empty question box says.
    pub question_prompt: &'static str,
}

/// In the order of the models. One more model does not compile until it is here.
const MODELS: [Declaration; Model::ALL.len()] = [views::RAKU, smop::SMOP, parrot::PARROT, scheme::SCHEME];

pub fn declaration(model: Model) -> &'static Declaration {
    &MODELS[model as usize]
}

/// Copied out at compile time, so that code which needs only this links no model's drawing.
pub fn face(model: Model) -> Face {
    const FACES: [Face; MODELS.len()] = {
        let (mut faces, mut index) = ([MODELS[0].face; MODELS.len()], 1);
        while index < MODELS.len() {
            faces[index] = MODELS[index].face;
            index += 1;
        }
        faces
    };
    FACES[model as usize]
}
