//! Each parser by itself, for the targets in `fuzz/`. No other build has this module.

use crate::raku::regex::{Flags, Interpolated, Pattern, Program};
use crate::raku::syntax;
use crate::raku::text::Graphemes;
use crate::scheme::vm::{Stop, Vm};
use crate::session::Session;
use crate::{Diagnostic, Limits, Options};
use alloc::vec::Vec;

/// Whatever stands between two slashes is also read as a regex, and matched against the start of the source.
pub fn parse_raku(source: &str) -> Option<Diagnostic> {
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

pub fn parse_pir(source: &str) -> Option<Diagnostic> {
    crate::parrot::first_mistake(source)
}

pub fn parse_scheme(source: &str) -> Option<Diagnostic> {
    let (options, keep_going) = (Options::default(), &mut || true);
    let mut vm = Vm::new(Session::new(&options, keep_going), options.slots);
    vm.loading = false;
    match *vm.read(source, 0).err()? {
        Stop::Fatal(diagnostic) => Some(diagnostic),
        _ => None,
    }
}
