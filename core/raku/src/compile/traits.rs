//! Traits. Each is a call, at compile time, to a `trait_mod` routine that the program may extend.

use super::Compiler;
use super::variables::Declared;
use crate::heap::{Capture, ObjectId, Value};
use crate::vm::{ContainerSpec, Link, ParameterId, Result, VariableId};
use alloc::{format, vec};
use session::Diagnostic;
use syntax::ast;
use syntax::ast::{Trait, TraitKind, TypeName};

/// The parser has applied these already.
const OPERATOR_TRAITS: &[&str] = &["tighter", "looser", "equiv", "assoc"];

impl Compiler<'_, '_> {
    pub(super) fn apply_trait(&mut self, target: Value, written: &Trait) -> Result<()> {
        let start = self.checkpoint(false);
        let applied = self.call_trait(target, written);
        // After a setback the declaration goes on without it, and what is left on the stack no longer matters.
        self.settle(start, applied)
    }

    fn call_trait(&mut self, target: Value, written: &Trait) -> Result<()> {
        self.at(written.span, |compiler| {
            let mut arguments = Capture::default();
            let modifier = match &written.kind {
                TraitKind::Is { name, argument } => {
                    if name.name == "export" && compiler.lookup("&trait_mod:<is>").is_none() {
                        return Ok(());
                    }
                    let argument =
                        argument.as_ref().map(|argument| compiler.evaluate(argument)).transpose()?;
                    match compiler.trait_type(name)? {
                        Some(parent) => arguments.positional.extend([parent].into_iter().chain(argument)),
                        None => {
                            let value = match (argument, &name.arguments) {
                                (Some(argument), _) => argument,
                                (None, Some(items)) => {
                                    let placed = |kind| ast::Expr { kind, span: name.span };
                                    let list = placed(ast::ExprKind::List(items.clone()));
                                    compiler.evaluate(&placed(ast::ExprKind::Array(list.into())))?
                                }
                                (None, None) => true.into(),
                            };
                            arguments.named.push((compiler.vm.intern(&name.name), value))
                        }
                    }
                    "is"
                }
                TraitKind::Handles(delegated) => {
                    arguments.positional.push(compiler.evaluate(delegated)?);
                    "handles"
                }
                TraitKind::Does(name) | TraitKind::Hides(name) => {
                    let modifier = if let TraitKind::Does(_) = written.kind { "does" } else { "hides" };
                    compiler.refuse_own_role(target, name)?;
                    arguments.positional.push(compiler.declared_term(name, &format!("'{modifier}'"))?);
                    modifier
                }
                TraitKind::Will { name, block } => {
                    arguments.positional.push(compiler.closure(block)?.into());
                    arguments.named.push((compiler.vm.intern(name), true.into()));
                    "will"
                }
                TraitKind::Of(_) | TraitKind::Returns(_) => {
                    return Err(compiler.vm.not_supported("'of' or 'returns' on this kind of declaration"));
                }
            };
            compiler.call_trait_mod(modifier, target, &arguments)
        })
    }

    /// A role's name means nothing until its first candidate is complete.
    fn refuse_own_role(&mut self, target: Value, name: &TypeName) -> Result<()> {
        let own_group = target
            .as_type()
            .map(|candidate| self.vm.types.group_of(candidate))
            .filter(|&group| Value::Type(group) != target);
        match own_group {
            Some(group)
                if name.arguments.is_none()
                    && self.vm.types[group].known_candidates().is_empty()
                    && self.constant(&name.name)? == Some(group.into()) =>
            {
                let report = Diagnostic::error(format!("Invalid typename '{}'", name.name))
                    .with_hint("a role cannot do itself");
                Err(self.error_reported("X::InvalidType", report, &[("typename", &name.name)]))
            }
            _ => Ok(()),
        }
    }

    /// What follows `is`, if that is a type rather than a trait's name.
    fn trait_type(&mut self, name: &TypeName) -> Result<Option<Value>> {
        if self.constant(&name.name)?.is_some_and(|found| !found.is_concrete()) {
            // After `is`, Rakudo passes what looks like a named argument as a positional pair.
            let positional = |it: &ast::Expr| match it.kind {
                ast::ExprKind::Pair { .. } => {
                    ast::Expr { kind: ast::ExprKind::Parens(it.clone().into()), span: it.span }
                }
                _ => it.clone(),
            };
            let arguments = name.arguments.as_ref().map(|written| written.iter().map(positional).collect());
            return self.declared_term(&TypeName { arguments, ..name.clone() }, "'is'").map(Some);
        }
        if name.name.starts_with(char::is_uppercase) {
            self.vm.refuse_if_core(&name.name)?;
        }
        Ok(if name.name.contains(char::is_lowercase) {
            self.stand_in(&name.name, false)?.map(Value::Type)
        } else {
            None
        })
    }

    fn call_trait_mod(&mut self, modifier: &str, target: Value, arguments: &Capture) -> Result<()> {
        let name = format!("&trait_mod:<{modifier}>");
        let own = self.lookup(&name).and_then(|variable| self.vm.static_routine(variable));
        // One that is declared further down does not count yet.
        let routine = match own.filter(|&own| !matches!(self.vm.code(own).body, crate::vm::Body::Pending)) {
            Some(own) => own.into(),
            None => self.vm.setting_routine(&name[1..])?,
        };
        let args = self.vm.push_capture(&[target], arguments);
        self.vm.call_with(routine, args, Link::default()).map(drop)
    }

    pub(super) fn apply_routine_traits(&mut self, code: ObjectId, traits: &[Trait]) -> Result<()> {
        let is_applied = |written: &Trait| match &written.kind {
            TraitKind::Is { name, .. } => OPERATOR_TRAITS.contains(&name.name.as_str()),
            kind => matches!(kind, TraitKind::Of(_) | TraitKind::Returns(_)),
        };
        traits
            .iter()
            .filter(|written| !is_applied(written))
            .try_for_each(|written| self.apply_trait(code.into(), written))
    }

    pub(super) fn apply_parameter_traits(&mut self, parameter: ParameterId, traits: &[Trait]) -> Result<()> {
        for written in traits {
            if !matches!(&written.kind, TraitKind::Is { name, .. } if matches!(name.name.as_str(), "rw" | "copy" | "raw" | "readonly" | "required"))
            {
                let object = self.vm.parameter_object(parameter);
                self.apply_trait(object.into(), written)?;
            }
        }
        Ok(())
    }

    /// Whether a variable's trait is more than what its container's spec already says.
    pub(super) fn is_custom_container_trait(&self, written: &Trait, spec: ContainerSpec) -> bool {
        match &written.kind {
            TraitKind::Is { name, argument } => {
                let is_container_type =
                    spec.class.is_some() && argument.is_none() && name.name.starts_with(char::is_uppercase);
                !is_container_type && !matches!(name.name.as_str(), "default" | "export")
            }
            TraitKind::Will { name, .. } => !super::variables::EXIT_PHASERS.contains(&&**name),
            kind => !matches!(kind, TraitKind::Of(_)),
        }
    }

    /// The traits get the container that exists at compile time. A scope that runs again gets copies of it.
    pub(super) fn apply_variable_traits(
        &mut self,
        variable: VariableId,
        declared: Declared,
        spec: ContainerSpec,
    ) -> Result<()> {
        if self.vm.program.variables[variable].constant.is_none() {
            self.vm.capture(variable)?;
        }
        let (name, container) =
            (self.vm.new_str(declared.name), self.vm.variable_value(variable, None).unwrap_or(Value::NIL));
        let target = self.vm.call_setting("__variable", &[name, container])?;
        self.vm.keep(target);
        let custom: vec::Vec<&Trait> =
            declared.all_traits().filter(|written| self.is_custom_container_trait(written, spec)).collect();
        custom.into_iter().try_for_each(|written| self.apply_trait(target, written))?;
        if let Some(initial) = self.vm.initial_like(container) {
            self.vm.program.variables[variable].initial = initial;
        } else if !self.vm.program.scopes[self.vm.program.variables[variable].scope].runs_once
            && self.vm.was_assigned(container)
        {
            return Err(self
                .vm
                .not_supported("a trait that assigns to a variable inside a routine or a loop"));
        }
        Ok(())
    }
}
