//! Enums, subsets and constants.

use super::Compiler;
use crate::heap::{Payload, Value};
use crate::objects::Documented;
use crate::vm::{Op, Result};
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::ty;
use syntax::ast::{ConstantDeclaration, EnumDeclaration, SubsetDeclaration, TraitKind};

impl Compiler<'_, '_> {
    pub(super) fn constant_declaration(&mut self, declaration: &ConstantDeclaration) -> Result<()> {
        self.refuse_ours_in_role(declaration.declarator, "constant")?;
        if !declaration.traits.iter().all(super::exports::is_export) {
            return Err(self.vm.not_supported("traits on constants"));
        }
        let mut value = self.evaluate(&declaration.value)?;
        value = match declaration.name.chars().next() {
            Some('@') if !self.vm.is_type(value, ty::POSITIONAL)? => {
                self.vm.call_method(value, "cache", &[])?
            }
            Some('%') if !self.vm.is_type(value, ty::ASSOCIATIVE)? => {
                self.vm.call_method(value, "Map", &[])?
            }
            _ => self.vm.fetch(value)?,
        };
        if let Some(name) = &declaration.declared_type {
            let expected = self.declared_type(name, "constant declaration")?;
            value = match self.vm.types[expected].native_box() {
                Some(_) => self.vm.native_value(expected, value)?,
                None => self.vm.check_binding(value, expected)?,
            };
        }
        self.install_constant(declaration.declarator, &declaration.name, value)?;
        self.export(&declaration.traits, Some(&declaration.name), value)?;
        self.emit_value(value);
        Ok(())
    }

    pub(super) fn subset_declaration(&mut self, declaration: &SubsetDeclaration) -> Result<()> {
        let of = declaration
            .traits
            .iter()
            .find_map(|it| if let TraitKind::Of(of) = &it.kind { Some(of) } else { None });
        let refinee = of.map_or(Ok(ty::ANY), |of| self.declared_type(of, "subset declaration"))?;
        let name = declaration.name.as_deref().map(|name| self.full_name(name));
        let subset = self.vm.meta().new_subset(name.as_deref(), refinee, None)?;
        self.document(Some(Documented::Type(subset)), self.span.start);
        // Installed first, because the constraint may mention it.
        if let Some(name) = &declaration.name {
            self.refuse_ours_in_role(declaration.declarator, "subset")?;
            self.install(declaration.declarator, name, subset.into())?;
            self.export(&declaration.traits, Some(name), subset.into())?;
        }
        let refinement =
            declaration.constraint.as_ref().map(|constraint| self.refinement(constraint)).transpose()?;
        self.vm.types[subset].set_refinement(refinement.map(Value::Object));
        for written in declaration.traits.iter().filter(|it| !matches!(it.kind, TraitKind::Of(_))) {
            self.apply_trait(subset.into(), written)?;
        }
        self.emit_type(subset)
    }

    pub(super) fn enum_declaration(&mut self, declaration: &EnumDeclaration) -> Result<()> {
        let written = self.evaluate(&declaration.values)?;
        let members = self.enum_members(written)?;
        let base = match (&declaration.declared_type, members.first()) {
            (Some(base), _) => self.declared_type(base, "enum declaration")?,
            (None, Some(&(_, first))) => self.vm.class_of(first),
            (None, None) => ty::INT,
        };

        let target = self.vm.meta().new_enum(Some(declaration.name.as_deref().unwrap_or("")))?;
        self.document(Some(Documented::Type(target)), self.span.start);
        self.vm.set_enum_base(target, base)?;
        declaration.traits.iter().try_for_each(|written| self.apply_trait(target.into(), written))?;
        self.vm.meta().compose(target)?;
        if let Some(name) = &declaration.name {
            self.refuse_ours_in_role(declaration.declarator, "enum")?;
            self.install(declaration.declarator, name, target.into())?;
            self.export(&declaration.traits, Some(name), target.into())?;
        }

        for (key, value) in members {
            self.vm.spend(1)?;
            if !self.vm.is_type(value, base)? {
                let message = format!(
                    "Type check failed in enum value; expected {} but got {}",
                    self.vm.types[base].name().clone(),
                    self.vm.describe(value)?
                );
                return Err(self.vm.throw("X::Comp::AdHoc", message, &[]));
            }
            let (member, stash) =
                (self.vm.add_enum_member(target, key.clone(), value)?, self.vm.stash(target));
            self.vm.hash_insert(stash, key.clone(), member);
            self.install_enum_member(declaration.declarator, &key, member);
            self.export(&declaration.traits, Some(&key), member)?;
        }
        self.emit(Op::Type(target));
        self.call_setting("__enum-map", 1);
        Ok(())
    }

    /// Each key with its value. One that is given none gets the successor of the one before.
    fn enum_members(&mut self, written: Value) -> Result<Vec<(Rc<str>, Value)>> {
        let mut members: Vec<(Rc<str>, Value)> = Vec::new();
        for item in self.vm.flatten(&[self.vm.decont(written)])? {
            let (key, value) = match (self.vm.payload(item), members.last()) {
                (&Payload::Pair { key, value }, _) => (key, self.vm.decont(value)),
                (_, Some(&(_, Value::Int(previous)))) if previous < i64::MAX => {
                    (item, Value::Int(previous + 1))
                }
                (_, Some(&(_, previous))) => (item, self.vm.call_method(previous, "succ", &[])?),
                (_, None) => (item, Value::Int(0)),
            };
            self.vm.check_growth(4 * members.len())?;
            members.push((self.vm.text(key)?, value));
        }
        Ok(members)
    }
}
