//! The parser by itself, for a fuzzer. No other build has this module.

use session::{Diagnostic, Limits};

/// Reads on after each mistake, as a run does.
pub fn first_mistake(source: &str) -> Option<Diagnostic> {
    let mut is_term = |name: &str| name.starts_with(char::is_uppercase);
    let (_, mistakes) = syntax::parse_recovering(source, &mut is_term, &Limits::default());
    mistakes.into_iter().next().map(|mistake| mistake.diagnostic)
}
