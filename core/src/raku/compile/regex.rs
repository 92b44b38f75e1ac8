//! Regexes and substitutions.

use super::Compiler;
use crate::raku::syntax::ast::Expr;
use crate::raku::vm::Result;

impl Compiler<'_, '_> {
    pub(super) fn regex(&mut self, _: &Expr) -> Result<()> {
        Err(self.vm.not_supported("regexes"))
    }
}
