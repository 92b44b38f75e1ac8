//! The order in which a class or an enum is composed. Models Rakudo's `Metamodel::ClassHOW`.

use super::{Shape, ty};
use crate::vm::{Result, Vm};
use alloc::vec::Vec;
use trace::{EventKind, TypeId};

impl Vm<'_> {
    /// Composing again, as `augment` does, takes in new roles and methods but leaves instances as they are.
    pub(super) fn compose_class(&mut self, target: TypeId) -> Result<()> {
        self.emit(None, |_| EventKind::CompositionStarted { target });
        self.within_last_event(|vm| {
            let concretizations = vm.specialize_roles(target)?;
            vm.compose_attributes(target)?;
            vm.apply_roles(target, &concretizations)?;

            let first_time = !vm.types[target].composed;
            if first_time {
                if vm.types[target].parents.is_empty() {
                    vm.add_parent(target, ty::ANY, false)?;
                }
                vm.compute_mro(target)?;
                vm.types[target].composed = true;
            }
            vm.incorporate_multi_candidates(target)?;
            vm.compose_attributes(target)?;
            if first_time {
                vm.compose_representation(target)?;
                vm.create_build_plan(target)?;
            }
            vm.compose_meta_methods(target)?;
            vm.emit(None, |vm| EventKind::Composed { target, mro: vm.types[target].mro.to_vec() });
            Ok(())
        })
    }

    /// Specializes the waiting roles, last first, and gives their concretizations.
    fn specialize_roles(&mut self, target: TypeId) -> Result<Vec<TypeId>> {
        let mut concretizations = Vec::new();
        if !self.types[target].roles_to_compose.is_empty() {
            // Choosing a candidate type-checks the class, so parents that C3 refuses fail before any body runs.
            self.mro(target)?;
        }
        while let Some(role) = self.types[target].roles_to_compose.pop() {
            // The roles that make an enum an enum are the language's business.
            let implied = self.types[role].builtin && matches!(self.types[target].shape, Shape::Enum { .. });
            let concretization = if implied {
                self.quietly(|vm| vm.specialize(role, target))
            } else {
                self.specialize(role, target)
            }?;
            if self.types[target].shape == (Shape::Pun { source: role }) {
                self.types[target].hidden = self.types[concretization].hidden;
                self.types[target].revision = self.types[concretization].revision;
            }
            self.add_concretization(target, role, concretization);
            self.types[target].roles.push(role);
            self.types[target].role_typecheck_list.insert(role);
            concretizations.push(concretization);
        }
        self.types[target].specializations = Default::default();
        for &concretization in &concretizations {
            self.match_role(target, concretization)?;
        }
        if !concretizations.is_empty() {
            self.compute_mro(target)?;
        }
        Ok(concretizations)
    }
}
