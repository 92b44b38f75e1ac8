//! Roles as specialized for one class. Models Rakudo's `ConcreteRoleHOW` and `Concretization`.

use super::Shape;
use crate::c3;
use crate::raku::vm::{Result, Vm};
use crate::trace::{EventKind, TypeId};
use alloc::{format, vec, vec::Vec};

impl Vm<'_> {
    #[inline(never)]
    pub(super) fn compose_concretization(&mut self, target: TypeId) -> Result<()> {
        let inner = self.types[target].roles_to_compose.clone();
        self.apply_roles(target, &inner)?;
        let candidate =
            if let Shape::Concretization { candidate } = self.types[target].shape { candidate } else { None };
        inner.into_iter().chain(candidate).try_for_each(|role| self.match_role(target, role))?;

        let mut order = vec![target];
        order.extend(self.local_concretizations(target)?);
        self.types.entries += order.len() / 4;
        self.types[target].concretization_order = order;
        Ok(())
    }

    pub(super) fn add_concretization(&mut self, target: TypeId, role: TypeId, concretization: TypeId) {
        self.types[target].concretizations.push((role, concretization));
        if !self.types[concretization].builtin {
            self.emit(None, |_| EventKind::ConcretizationAdded { target, concretization });
        }
    }

    /// The concretizations of `target` itself and those inside them, each once, outer before inner.
    pub fn local_concretizations(&mut self, target: TypeId) -> Result<Vec<TypeId>> {
        let direct = self.types[target].concretizations.iter();
        let orders: Vec<&[TypeId]> =
            direct.map(|&(_, it)| &self.types[it].concretization_order[..]).collect();
        c3::merge(&orders).map_err(|blocked| self.no_linearization(target, &blocked))
    }

    /// What `.^concretizations` gives.
    pub fn concretizations(&mut self, target: TypeId, local: bool, transitive: bool) -> Result<Vec<TypeId>> {
        let mut found = if transitive {
            self.local_concretizations(target)?
        } else {
            self.types[target].concretizations.iter().map(|&(_, concretization)| concretization).collect()
        };
        if !local {
            for parent in self.types[target].parents.clone() {
                found.extend(self.nested(|vm| vm.concretizations(parent, false, transitive))?);
                self.check_growth(found.len())?;
            }
        }
        Ok(found)
    }

    /// The nearest concretizations of `role`. If `relaxed`, a group stands for any currying of it.
    pub fn find_concretizations(
        &mut self,
        target: TypeId,
        role: TypeId,
        local: bool,
        relaxed: bool,
    ) -> Result<Vec<TypeId>> {
        let direct = self.types[target].concretizations.clone();
        if let Some(&(_, exact)) = direct.iter().rfind(|&&(composed, _)| composed == role) {
            return Ok(vec![exact]);
        }
        let curries = |composed: TypeId| {
            relaxed && matches!(self.types[composed].shape, Shape::Currying { role: it, .. } if it == role)
        };
        let curried: Vec<TypeId> =
            direct.iter().filter(|&&(composed, _)| curries(composed)).map(|&(_, it)| it).collect();
        if !curried.is_empty() {
            return Ok(curried);
        }
        let parents = if local { Vec::new() } else { self.types[target].parents.clone() };
        for further in direct.into_iter().map(|(_, concretization)| concretization).chain(parents) {
            if self.is_type(further.into(), role)? {
                let found = self.nested(|vm| vm.find_concretizations(further, role, local, relaxed))?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        Ok(Vec::new())
    }

    /// The concretizations of `group` at any depth inside `outer`. Unlike a class, a role prefers none.
    pub(super) fn inner_concretizations(&mut self, outer: TypeId, group: TypeId) -> Result<Vec<TypeId>> {
        let mut found = self.local_concretizations(outer)?;
        found.retain(|&inner| {
            matches!(self.types[inner].shape,
                Shape::Concretization { candidate: Some(candidate) } if self.group_of(candidate) == group)
        });
        Ok(found)
    }

    /// What `.^concretization` gives.
    pub fn concretization(
        &mut self,
        target: TypeId,
        role: TypeId,
        local: bool,
        relaxed: bool,
    ) -> Result<TypeId> {
        let found = self.find_concretizations(target, role, local, relaxed)?;
        self.only_concretization(&found, role)
    }

    pub(super) fn only_concretization(&mut self, found: &[TypeId], role: TypeId) -> Result<TypeId> {
        let name = self.types[role].name.clone();
        match *found {
            [only] => Ok(only),
            [] => Err(self.die(format!("No concretization found for {name}"))),
            _ => Err(self.die(format!("Ambiguous concretization lookup for {name}"))),
        }
    }
}
