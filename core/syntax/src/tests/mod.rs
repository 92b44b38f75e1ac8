//! Source text, and the tree or the diagnostic that it gives.

mod diagnostics;
mod quotes;
mod render;
mod trees;

use super::{Context, ast::Block, parse};
use alloc::string::String;
use session::{Diagnostic, Limits};

fn parse_with_core_names(source: &str) -> Result<Block, Diagnostic> {
    let is_term = |name: &str| ["Int", "Str", "Array", "True", "pi", "Metamodel::ClassHOW"].contains(&name);
    let operators = [String::from("infix:<outer>")];
    parse(source, &Context { is_term: &is_term, operators: &operators, limits: &Limits::default() })
        .map_err(|refusal| refusal.diagnostic)
}

fn tree(source: &str) -> String {
    match parse_with_core_names(source) {
        Ok(block) => render::joined(&block.statements, "; "),
        Err(diagnostic) => diagnostic.message,
    }
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(tree(source), *expected, "in {source}");
    }
}
