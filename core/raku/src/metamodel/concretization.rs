//! Roles as specialized for one class. Models Rakudo's `ConcreteRoleHOW` and `Concretization`.

use super::Shape;
use crate::vm::{Result, Vm};
use alloc::{format, vec, vec::Vec};
use session::c3;
use session::collections::IndexSet;
use trace::{EventKind, TypeId};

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
        let (mut found, mut pending) = (Vec::new(), vec![target]);
        while let Some(class) = pending.pop() {
            if transitive {
                found.extend(self.local_concretizations(class)?);
            } else {
                found.extend(self.types[class].concretizations.iter().map(|&(_, it)| it));
            }
            self.check_growth(found.len() + pending.len())?;
            let parents = if local { Vec::new() } else { self.types[class].parents.clone() };
            for parent in parents.into_iter().rev() {
                // Each path is followed, so those that lead to nothing must not be.
                if self.mro(parent)?.iter().any(|&it| !self.types[it].concretizations.is_empty()) {
                    pending.push(parent);
                }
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
        let (mut seen, mut pending) = (IndexSet::default(), vec![target]);
        while let Some(holder) = pending.pop() {
            self.spend(1)?;
            if !seen.insert(holder) || (holder != target && !self.is_type(holder.into(), role)?) {
                continue;
            }
            let direct = &self.types[holder].concretizations;
            if let Some(&(_, exact)) = direct.iter().rfind(|&&(composed, _)| composed == role) {
                return Ok(vec![exact]);
            }
            let curries = |composed: TypeId| {
                relaxed
                    && matches!(self.types[composed].shape, Shape::Currying { role: it, .. } if it == role)
            };
            let curried: Vec<TypeId> =
                direct.iter().filter(|&&(composed, _)| curries(composed)).map(|&(_, it)| it).collect();
            if !curried.is_empty() {
                return Ok(curried);
            }
            if !local {
                pending.extend(self.types[holder].parents.iter().rev());
            }
            pending.extend(direct.iter().rev().map(|&(_, concretization)| concretization));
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
