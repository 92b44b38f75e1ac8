//! A type's parents. Models Rakudo's `Metamodel::MultipleInheritance`.

use super::{Shape, ty};
use crate::heap::Capture;
use crate::vm::{Result, Unwind, Vm};
use alloc::{format, vec, vec::Vec};
use session::{Diagnostic, DiagnosticKind};
use trace::{Archetype, EventKind, TypeId};

impl Vm<'_> {
    /// What `is` does with a type: asks whether it can be a parent, or can produce one.
    pub fn inherit(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<()> {
        let parent = if self.has_archetype(parent, Archetype::Inheritable)? || self.is_generic(parent) {
            parent
        } else if self.has_archetype(parent, Archetype::Inheritalizable)? {
            self.refuse_required_methods(target, parent)?;
            self.inheritalize(parent)?
        } else {
            return Err(self.not_inheritable(target, parent));
        };
        self.add_parent(target, parent, hides)
    }

    /// A role that declares stubs cannot be punned. This says so before its body has run.
    fn refuse_required_methods(&mut self, target: TypeId, role: TypeId) -> Result<()> {
        let declarer = match self.types[role].shape {
            Shape::Group { .. } => self.default_candidate(role)?.unwrap_or(role),
            _ => role,
        };
        let stubs = self.types[declarer].methods.iter().filter(|&(_, &code)| self.code(code).stub);
        let names: Vec<&str> = stubs.map(|(&name, _)| &*self.symbols[name]).collect();
        if names.is_empty() {
            return Ok(());
        }
        let kind = if self.types[target].shape.is_punnable() { "Role" } else { "Class" };
        Err(self.die(format!(
            "{kind} {} can't pun role {} because it has required methods: {}. Did you mean to use \"does\" instead?",
            self.types[target].name,
            self.types[role].name,
            names.join(", ")
        )))
    }

    fn not_inheritable(&mut self, target: TypeId, parent: TypeId) -> Unwind {
        self.emit(None, |_| EventKind::ArchetypeRefused {
            target,
            refused: parent,
            needed: Archetype::Inheritable,
        });
        let (child, name) = (self.types[target].name.clone(), self.types[parent].name.clone());
        let message = format!("{name} does not support inheritance, so {child} cannot inherit from it");
        let hint = match self.types[parent].shape.wrappee() {
            Some(inner) => {
                format!("{name} only wraps {}; inherit from a class instead", self.types[inner].name)
            }
            None => format!("the archetypes of {name} are neither inheritable nor inheritalizable"),
        };
        let attributes = [("child-typename", self.new_str(&child)), ("parent", parent.into())];
        self.throw_reported(
            "X::Inheritance::Unsupported",
            vec![Diagnostic::new(DiagnosticKind::Error, message).with_hint(hint)],
            &attributes,
        )
    }

    pub fn add_parent(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<()> {
        if self.overriding_how(target, "add_parent")?.is_none() {
            return self.default_add_parent(target, parent, hides);
        }
        let named = if hides { vec![(self.intern("hides"), true.into())] } else { Vec::new() };
        self.call_how(target, "add_parent", Capture { positional: vec![parent.into()], named }).map(drop)
    }

    pub fn default_add_parent(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<()> {
        let (child, name) = (self.types[target].name.clone(), self.types[parent].name.clone());
        if self.types[target].composed {
            return Err(
                self.die(format!("Parents cannot be added to class '{child}' after it has been composed"))
            );
        }
        if parent == target {
            let attributes = [("name", self.new_str(&child))];
            return Err(self.throw(
                "X::Inheritance::SelfInherit",
                format!("'{child}' cannot inherit from itself."),
                &attributes,
            ));
        }
        if self.types[parent].shape.is_class_like() && !self.types[parent].composed {
            let attributes = [("child-name", self.new_str(&child)), ("parent-name", self.new_str(&name))];
            let message = format!(
                "'{child}' cannot inherit from '{name}' because '{name}' isn't composed yet (maybe it is stubbed)"
            );
            return Err(self.throw("X::Inheritance::NotComposed", message, &attributes));
        }
        if self.types[target].parents.contains(&parent) {
            return Err(self.die(format!("Package '{child}' already has parent '{name}'")));
        }

        let it = &mut self.types[target];
        it.parents.push(parent);
        it.hides.extend(hides.then_some(parent));
        it.full_mro.clear();
        self.types.changed();
        self.emit(None, |_| EventKind::ParentAdded { target, parent });
        Ok(())
    }

    /// Its ancestors in order. Unless `all`, without `Cool`, `Any` and `Mu`.
    pub fn ancestors(&mut self, target: TypeId, all: bool) -> Result<Vec<TypeId>> {
        let mro = self.mro(target)?;
        Ok(mro[1..]
            .iter()
            .copied()
            .filter(|&class| all || ![ty::COOL, ty::ANY, ty::MU].contains(&class))
            .collect())
    }
}
