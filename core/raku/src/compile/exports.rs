//! `is export` and `import`, among the packages of one program.

use super::Compiler;
use crate::heap::Value;
use crate::metamodel::ty;
use crate::vm::{Op, Result};
use syntax::ast::{Expr, ExprKind, Trait, TraitKind};

/// Whether a plain `import` takes what has this trait.
fn exports_by_default(written: &Trait) -> bool {
    fn is_default(tags: &Expr) -> bool {
        match &tags.kind {
            ExprKind::Pair { key, .. } => key == "DEFAULT" || key == "MANDATORY",
            ExprKind::List(tags) => tags.iter().any(is_default),
            _ => false,
        }
    }
    matches!(&written.kind, TraitKind::Is { name, argument } if name.name == "export" && argument.as_ref().is_none_or(is_default))
}

impl Compiler<'_, '_> {
    /// If the traits say so, offers a declaration from each package that it is in.
    pub(super) fn export(&mut self, traits: &[Trait], name: Option<&str>, value: Value) {
        let Some(name) = name.filter(|_| traits.iter().any(exports_by_default)) else { return };
        let name =
            self.vm.intern(&super::split_qualified(name).map_or_else(|| name.into(), |(_, last)| last));
        self.vm.keep(value);
        for package in &self.packages {
            let package = self.vm.group_of(package.target);
            self.vm.types[package].exports.insert(name, value);
        }
    }

    pub(super) fn import(&mut self, arguments: &[Expr]) -> Result<()> {
        let [Expr { kind: ExprKind::Name(package), .. }] = arguments else {
            return Err(self
                .vm
                .not_supported("'import' of anything but a package that the program declares"));
        };
        let package = self.declared_type(package, "'import'")?;
        for (name, value) in self.vm.types[package].exports.clone() {
            let name = self.vm.symbols[name].clone();
            match self.declared_here(&name).map(|variable| self.vm.program.variables[variable].constant) {
                None if name.contains("fix:<") => return Err(self.vm.not_supported("importing an operator")),
                None => drop(self.declare_constant(&name, value)),
                Some(existing) if existing == Some(value) => {}
                Some(_) => return Err(self.redeclaration("symbol", &name)),
            }
        }
        self.emit(Op::Type(ty::NIL));
        Ok(())
    }
}
