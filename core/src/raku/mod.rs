//! Raku: its syntax, compiler, virtual machine, metamodel and built-in types.

#![allow(dead_code)] // Until the engine uses the syntax tree.

#[allow(unused_imports)] // Until the built-in types use it.
mod number;
#[allow(unused_imports)]
mod regex;
mod syntax;
#[allow(unused_imports)]
mod text;

use crate::{Diagnostic, Options, Outcome, Status};
use alloc::{string::String, vec, vec::Vec};

pub(crate) fn run(_: &str, _: &Options, _: &mut dyn FnMut() -> bool) -> Outcome {
    Outcome {
        format: Outcome::FORMAT,
        status: Status::NotSupported,
        output: String::new(),
        error_output: String::new(),
        diagnostics: vec![Diagnostic::not_supported("running programs")],
        events: Vec::new(),
        types: Vec::new(),
    }
}
