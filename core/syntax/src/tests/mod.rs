//! Source text, and the tree or the diagnostic that it gives.

mod diagnostics;
mod quotes;
mod render;
mod trees;

use super::{Name, Surroundings, ast::Block, parse};
use alloc::string::String;
use alloc::vec::Vec;
use session::{Diagnostic, Limits};

struct CoreNames;

impl Surroundings for CoreNames {
    fn is_term(&self, name: &str) -> bool {
        ["Int", "Str", "Array", "True", "pi", "Metamodel::ClassHOW"].contains(&name)
    }

    fn regex_reader(&self) -> Option<crate::RegexReader> {
        Some(crate::RegexReader::NEW)
    }

    fn outer_names(&self) -> Vec<Name> {
        [Name::Routine("infix:<outer>".into(), None)].into()
    }

    fn import(&mut self, statement: &str, _: u32) -> Option<Vec<Name>> {
        Some(Vec::from_iter((statement == "use Models").then(|| Name::Declarator("model".into()))))
    }
}

fn parse_with_core_names(source: &str) -> Result<Block, Diagnostic> {
    parse(source, &mut CoreNames, &Limits::default())
        .map(|tree| tree.block)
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
