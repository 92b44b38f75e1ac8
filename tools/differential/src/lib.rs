//! Random programs about roles and classes, and the means to compare what Quadrinity and Rakudo
//! make of them.

mod answer;
mod generator;
mod known;
mod program;
mod rakudo;

pub use answer::{Answer, Disagreement, digest, run};
pub use generator::generate;
pub use known::known_difference;
pub use program::Program;
pub use rakudo::Rakudo;
