//! `use` and `no`.

use super::Compiler;
use crate::vm::{Op, Result};
use alloc::format;
use metamodel::{Revision, ty};

impl Compiler<'_, '_> {
    pub(super) fn pragma(&mut self, name: &str, enable: bool, has_arguments: bool) -> Result<()> {
        let pragmas = &mut self.vm.program.scopes[self.declaring_scope].pragmas;
        match name {
            "v6" | "v6.d" | "v6.*" => pragmas.revision = Revision::D,
            "v6.c" => pragmas.revision = Revision::C,
            "v6.e" | "v6.e.PREVIEW" => pragmas.revision = Revision::E,
            "nqp" | "MONKEY-GUTS" => pragmas.nqp = enable,
            "MONKEY-TYPING" => pragmas.monkey_typing = enable,
            "MONKEY-SEE-NO-EVAL" => pragmas.see_no_eval = enable,
            "MONKEY" => (pragmas.nqp, pragmas.monkey_typing, pragmas.see_no_eval) = (enable, enable, enable),
            "Test" if !core::mem::replace(&mut pragmas.test, true) => {
                let summary = self.vm.setting_routine("__end-of-tests")?;
                if !self.vm.end_phasers.contains(&summary) {
                    self.vm.end_phasers.insert(0, summary);
                }
            }
            "Test" if !has_arguments => {}
            "fatal" => self.fatal = enable,
            "strict" if enable => {}
            // These only affect warnings, inlining and the search for modules.
            "worries" | "soft" | "isms" | "lib" | "precompilation" => {}
            _ if name.starts_with(char::is_uppercase) => {
                return Err(self.vm.not_supported(&format!("modules from disk, such as {name}")));
            }
            _ => {
                return Err(self
                    .vm
                    .not_supported(&format!("'{} {name}'", if enable { "use" } else { "no" })));
            }
        }
        self.vm.types.revision = self.pragmas().revision;
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }
}
