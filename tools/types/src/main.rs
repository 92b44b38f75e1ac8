//! Prints the TypeScript types of all that the npm package's API returns. `./dev types` saves them.

use quadrinity_core::{Outcome, SlotPolicy};
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{ExplainResult, GraphResult, RunResult, compare::Comparison};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

/// The declarations of some types and of all that they mention, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Types such as `Vec` have no declaration, and so no file.
        if T::output_path().is_none() || self.found.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.found.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

fn main() {
    let mut types = Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    types.visit::<RunResult>();
    types.visit::<Outcome>();
    types.visit::<ExplainResult>();
    types.visit::<GraphResult>();
    types.visit::<Comparison>();
    // Options name these.
    types.visit::<SlotPolicy>();
    types.visit::<View>();

    println!("// Generated from the Rust types by `./dev types`. Do not edit.");
    types.found.values().for_each(|declaration| println!("\n{}", without_links(declaration)));
}

/// Rustdoc's links lead nowhere in TypeScript, so only their text is kept.
fn without_links(declaration: &str) -> String {
    let mut pieces = declaration.split("[`");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (name, rest) = piece.split_once("`]").unwrap_or((piece, ""));
        let after_target = rest.strip_prefix('(').and_then(|target| target.split_once(')'));
        format!("{text}`{name}`{}", after_target.map_or(rest, |(_, after)| after))
    })
}
