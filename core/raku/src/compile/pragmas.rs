//! `use` and `no`.

use super::Compiler;
use crate::metamodel::{Revision, ty};
use crate::vm::{Op, Result};
use alloc::format;

impl Compiler<'_, '_> {
    pub(super) fn pragma(&mut self, name: &str, enable: bool, has_arguments: bool) -> Result<()> {
        let pragmas = &mut self.vm.program.pragmas;
        match name {
            "v6" | "v6.d" | "v6.*" => self.vm.types.revision = Revision::D,
            "v6.c" => self.vm.types.revision = Revision::C,
            "v6.e" | "v6.e.PREVIEW" => self.vm.types.revision = Revision::E,
            "nqp" | "MONKEY-GUTS" => pragmas.nqp = enable,
            "MONKEY-TYPING" => pragmas.monkey_typing = enable,
            "MONKEY-SEE-NO-EVAL" => pragmas.see_no_eval = enable,
            "MONKEY" => (pragmas.nqp, pragmas.monkey_typing, pragmas.see_no_eval) = (enable, enable, enable),
            "Test" if !core::mem::replace(&mut pragmas.test, true) => {
                let summary = self.vm.setting_routine("__end-of-tests")?;
                self.vm.end_phasers.insert(0, summary);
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
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }
}
