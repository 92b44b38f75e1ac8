//! The parsers by themselves, for a fuzzer. No other build has this module.

use crate::regex::{Flags, Interpolated, Pattern, Program};
use crate::text::Graphemes;
use alloc::vec::Vec;
use session::{Diagnostic, Limits};

/// Whatever stands between two slashes is also read as a regex, and matched against the start of the source.
pub fn first_mistake(source: &str) -> Option<Diagnostic> {
    let text = &source[..source.floor_char_boundary(100)];
    for pattern in source.split('/').skip(1).filter_map(|part| Pattern::parse(part, Flags::default()).ok()) {
        let values: Vec<_> =
            pattern.variables.iter().map(|name| Interpolated::Text(name.as_str().into())).collect();
        if let Ok(program) = Program::new(&pattern, &values) {
            let mut questions = 0..10;
            let _ =
                program.find(&Graphemes::new(text), 0..=usize::MAX, &mut |_, _| questions.next().is_some());
        }
    }
    let is_term = |name: &str| name.starts_with(char::is_uppercase);
    let context = syntax::Context { is_term: &is_term, operators: &[], limits: &Limits::default() };
    syntax::parse(source, &context).err().map(|refusal| refusal.diagnostic)
}
