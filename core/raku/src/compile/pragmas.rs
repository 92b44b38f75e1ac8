//! The `use` and `no` that change how what follows is compiled.

use super::Compiler;
use crate::vm::Result;
use alloc::format;
use metamodel::Revision;
use syntax::ast::{ExprKind, Use};

/// In the order of [`Pragmas::smileys`](crate::vm::Pragmas).
const TAKE_SMILEYS: [&str; 3] = ["variables", "attributes", "parameters"];

/// These only affect warnings, inlining and precompilation, or allow what is allowed here anyway.
const INERT: [&str; 6] = ["worries", "soft", "isms", "precompilation", "experimental", "dynamic-scope"];

pub(super) fn is_pragma(name: &str) -> bool {
    let is_version =
        name.strip_prefix('v').is_some_and(|digits| digits.starts_with(|first: char| first.is_ascii_digit()));
    is_version
        || ["nqp", "fatal", "strict", "trace", "newline", "invocant", "snapper"]
            .iter()
            .chain(&INERT)
            .chain(&TAKE_SMILEYS)
            .any(|&it| it == name)
}

impl Compiler<'_, '_> {
    pub(super) fn pragma(&mut self, Use { keyword, name, arguments, .. }: &Use) -> Result<()> {
        let (pragmas, enable) = (&mut self.vm.program.scopes[self.declaring_scope].pragmas, keyword == "use");
        match &**name {
            "v6" | "v6.d" | "v6.d+" | "v6.c+" | "v6.0" | "v6.0.0" | "v6.d.PREVIEW" => {
                pragmas.revision = Revision::D
            }
            "v6.c" => pragmas.revision = Revision::C,
            "v6.e" | "v6.e.PREVIEW" | "v6.*" => pragmas.revision = Revision::E,
            "nqp" | "MONKEY-GUTS" => pragmas.nqp = enable,
            "MONKEY-TYPING" => pragmas.monkey_typing = enable,
            "MONKEY-SEE-NO-EVAL" => pragmas.see_no_eval = enable,
            "MONKEY" => (pragmas.nqp, pragmas.monkey_typing, pragmas.see_no_eval) = (enable, enable, enable),
            "Test" => {
                pragmas.test = true;
                let summary = self.vm.setting_routine("__end-of-tests")?;
                if !self.vm.end_phasers.contains(&summary) {
                    self.vm.end_phasers.insert(0, summary);
                }
            }
            "fatal" => self.fatal = enable,
            "strict" => pragmas.is_lax = !enable,
            name if INERT.contains(&name) => {}
            name if let (Some(index), [smiley]) =
                (TAKE_SMILEYS.iter().position(|&it| it == name), &arguments[..]) =>
            {
                pragmas.smileys[index] = if let ExprKind::Pair { key, .. } = &smiley.kind {
                    (key != "_").then(|| key == "D")
                } else {
                    None
                };
            }
            _ => return Err(self.vm.not_supported(&format!("'{keyword} {name}'"))),
        }
        self.vm.types.revision = self.pragmas().revision;
        Ok(())
    }
}
