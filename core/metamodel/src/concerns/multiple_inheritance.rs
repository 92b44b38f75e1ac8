//! A type's parents. Models Rakudo's `Metamodel::MultipleInheritance`.

use crate::{Capture, MetaError, Metamodel, Result, Runtime, Symbol, Type, ty};
use alloc::{vec, vec::Vec};
use trace::{Archetype, EventKind, TypeId, TypeKind};

#[derive(Default)]
pub(crate) struct Inheritance {
    parents: Vec<TypeId>,
    /// Those of the parents that `callsame` passes over.
    hides: Vec<TypeId>,
    is_hidden: bool,
}

impl<V> Type<V> {
    #[inline]
    pub fn parents(&self) -> &[TypeId] {
        &self.inheritance.parents
    }

    pub fn hides(&self) -> &[TypeId] {
        &self.inheritance.hides
    }

    pub fn is_hidden(&self) -> bool {
        self.inheritance.is_hidden
    }

    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.inheritance.is_hidden = is_hidden;
    }

    /// For an object model that orders a class's parents in a way of its own.
    pub fn take_parents(&mut self) -> Vec<TypeId> {
        core::mem::take(&mut self.inheritance.parents)
    }

    /// Without any check or event.
    pub(crate) fn note_parent(&mut self, parent: TypeId) {
        self.inheritance.parents.push(parent);
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// What `is` does with a type: asks whether it can be a parent, or can produce one.
    pub fn inherit(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<(), R> {
        self.complete(parent)?;
        let parent = if self.has_archetype(parent, Archetype::Inheritable)? || self[parent].is_generic() {
            parent
        } else if self.has_archetype(parent, Archetype::Inheritalizable)? {
            self.refuse_required_methods(target, parent)?;
            self.inheritalize(parent)?
        } else {
            self.emit(None, |_| EventKind::ArchetypeRefused {
                target,
                refused: parent,
                needed: Archetype::Inheritable,
            });
            return self.fail(MetaError::NotInheritable { target, parent });
        };
        self.add_parent(target, parent, hides)
    }

    /// A role that declares stubs cannot be punned. This says so before its body has run.
    fn refuse_required_methods(&mut self, target: TypeId, role: TypeId) -> Result<(), R> {
        let declarer = match self[role].kind() {
            TypeKind::Group => self.default_candidate(role)?.unwrap_or(role),
            _ => role,
        };
        let stubs = self[declarer].methods().iter().filter(|&(_, &code)| self.runtime.routine(code).is_stub);
        let required: Vec<Symbol> = stubs.map(|(&name, _)| name).collect();
        if required.is_empty() {
            Ok(())
        } else {
            self.fail(MetaError::PunHasRequirements { target, role, required })
        }
    }

    pub fn add_parent(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<(), R> {
        if !self.is_overridden(target, "add_parent")? {
            return self.default_add_parent(target, parent, hides);
        }
        let named = if hides { vec![(Symbol::HIDES, true.into())] } else { Vec::new() };
        self.call_how(target, "add_parent", Capture { positional: vec![parent.into()], named }).map(drop)
    }

    pub fn default_add_parent(&mut self, target: TypeId, parent: TypeId, hides: bool) -> Result<(), R> {
        self.complete(parent)?;
        if self[target].is_composed() {
            return self.fail(MetaError::ParentAfterComposition { target });
        }
        if parent == target {
            return self.fail(MetaError::OwnParent { target });
        }
        if self[parent].is_class_like() && !self[parent].is_composed() {
            return self.fail(MetaError::ParentNotComposed { target, parent });
        }
        if self[target].parents().contains(&parent) {
            return self.fail(MetaError::DuplicateParent { target, parent });
        }

        let it = &mut self[target];
        it.note_parent(parent);
        it.inheritance.hides.extend(hides.then_some(parent));
        it.order.forget();
        self.types_mut().changed();
        self.emit(None, |_| EventKind::ParentAdded { target, parent });
        Ok(())
    }

    /// Its ancestors in order. Unless `all`, without `Cool`, `Any` and `Mu`.
    pub fn ancestors(&mut self, target: TypeId, all: bool) -> Result<Vec<TypeId>, R> {
        let is_listed = |class: &TypeId| all || ![ty::COOL, ty::ANY, ty::MU].contains(class);
        Ok(self.mro(target)?[1..].iter().copied().filter(is_listed).collect())
    }
}
