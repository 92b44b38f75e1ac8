//! The concretizations that a type was built with. Models Rakudo's `Metamodel::Concretization`.

use crate::{MetaError, Metamodel, Record, Result, Runtime, Type};
use alloc::{vec, vec::Vec};
use session::c3;
use session::collections::IndexSet;
use trace::{EventKind, TypeId};

/// Each role that was composed, as it was named, and its concretization.
#[derive(Default)]
pub(crate) struct Concretizations(Vec<(TypeId, TypeId)>);

impl<V> Type<V> {
    /// Each role that it composed itself, and that role's concretization.
    pub fn concretizations(&self) -> &[(TypeId, TypeId)] {
        &self.concretizations.0
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub(crate) fn add_concretization(&mut self, target: TypeId, role: TypeId, concretization: TypeId) {
        self[target].concretizations.0.push((role, concretization));
        if !self[concretization].is_builtin() {
            self.emit(None, |_| EventKind::ConcretizationAdded { target, concretization });
        }
    }

    /// The concretizations of `target` itself and those inside them, each once, outer before inner.
    pub fn local_concretizations(&mut self, target: TypeId) -> Result<Vec<TypeId>, R> {
        let order_of = |&(_, it): &(TypeId, TypeId)| match self[it].record() {
            Record::Concretization(concretization) => concretization.order(),
            _ => &[],
        };
        let merged = c3::merge(&self[target].concretizations().iter().map(order_of).collect::<Vec<_>>());
        merged.or_else(|blocked| self.fail(MetaError::NoLinearization { target, blocked, merge: None }))
    }

    /// Unless `local`, a concretization that has parents is followed by theirs.
    fn inner_first_concretizations(&mut self, target: TypeId, local: bool) -> Result<Vec<TypeId>, R> {
        let own = self.local_concretizations(target)?;
        if local || own.iter().all(|&it| self[it].parents().is_empty()) {
            return Ok(own);
        }
        let mut orders = Vec::new();
        for (_, concretization) in self[target].concretizations().to_vec() {
            orders.push(
                [
                    vec![concretization],
                    self.nested(|meta| meta.concretizations(concretization, false, true))?,
                ]
                .concat(),
            );
        }
        let merged = c3::merge(&orders.iter().map(Vec::as_slice).collect::<Vec<_>>());
        merged.or_else(|blocked| self.fail(MetaError::NoLinearization { target, blocked, merge: None }))
    }

    /// What `.^concretizations` gives.
    pub fn concretizations(
        &mut self,
        target: TypeId,
        local: bool,
        transitive: bool,
    ) -> Result<Vec<TypeId>, R> {
        let (mut found, mut pending) = (Vec::new(), vec![target]);
        while let Some(class) = pending.pop() {
            if transitive {
                found.extend(self.inner_first_concretizations(class, local)?);
            } else {
                found.extend(self[class].concretizations().iter().map(|&(_, it)| it));
            }
            self.check_growth(found.len() + pending.len())?;
            let parents = if local { Vec::new() } else { self[class].parents().to_vec() };
            for parent in parents.into_iter().rev() {
                // Each path is followed, so those that lead to nothing must not be.
                if self.mro(parent)?.iter().any(|&it| !self[it].concretizations().is_empty()) {
                    pending.push(parent);
                }
            }
        }
        Ok(found)
    }

    /// The nearest concretizations of `role`. If `relaxed`, a group stands for any currying of it.
    pub(crate) fn find_concretizations(
        &mut self,
        target: TypeId,
        role: TypeId,
        local: bool,
        relaxed: bool,
    ) -> Result<Vec<TypeId>, R> {
        let (mut seen, mut pending) = (IndexSet::default(), vec![target]);
        while let Some(holder) = pending.pop() {
            self.spend(1)?;
            if !seen.insert(holder) || (holder != target && !self.is_type(holder.into(), role)?) {
                continue;
            }
            let direct = self[holder].concretizations();
            if let Some(&(_, exact)) = direct.iter().rfind(|&&(composed, _)| composed == role) {
                return Ok(vec![exact]);
            }
            let curries =
                |&&(composed, _): &&(TypeId, TypeId)| relaxed && self[composed].curried_role() == Some(role);
            let curried: Vec<TypeId> = direct.iter().filter(curries).map(|&(_, it)| it).collect();
            if !curried.is_empty() {
                return Ok(curried);
            }
            if !local {
                pending.extend(self[holder].parents().iter().rev());
            }
            pending.extend(direct.iter().rev().map(|&(_, concretization)| concretization));
        }
        Ok(Vec::new())
    }

    /// The concretizations of `group` at any depth inside `outer`. Unlike a class, a role prefers none.
    pub(crate) fn inner_concretizations(&mut self, outer: TypeId, group: TypeId) -> Result<Vec<TypeId>, R> {
        let mut found = self.local_concretizations(outer)?;
        found.retain(|&inner| {
            self[inner].specialized_from().map(|it| self.types().group_of(it)) == Some(group)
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
    ) -> Result<TypeId, R> {
        let found = self.find_concretizations(target, role, local, relaxed)?;
        self.only_concretization(&found, role)
    }

    pub(crate) fn only_concretization(&mut self, found: &[TypeId], role: TypeId) -> Result<TypeId, R> {
        match *found {
            [only] => Ok(only),
            [] => self.fail(MetaError::NoConcretization { role }),
            _ => self.fail(MetaError::AmbiguousConcretization { role }),
        }
    }
}
