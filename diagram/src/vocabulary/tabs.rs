//! What the page offers for a model: its graphs, and for Raku the comparison.

use crate::View;
use quadrinity_core::Model;

pub fn of(model: Model) -> impl Iterator<Item = View> {
    View::of(model).iter().copied().chain((model == Model::Raku).then_some(View::Compare))
}

/// `tab` if `model` has it, or else the model's default.
pub fn within(tab: View, model: Model) -> View {
    of(model).find(|&each| each == tab).unwrap_or(View::of(model)[0])
}

pub fn from_name(name: &str) -> Option<View> {
    View::from_name(name).or((name == View::Compare.name()).then_some(View::Compare))
}
