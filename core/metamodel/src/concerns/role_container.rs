//! The roles that a type does. Models Rakudo's `Metamodel::RoleContainer`.

use crate::{MetaError, Metamodel, Record, Result, Runtime, Type};
use alloc::{vec, vec::Vec};
use session::c3;
use session::collections::IndexSet;
use trace::{Archetype, EventKind, TypeId};

#[derive(Default)]
pub(crate) struct Roles {
    /// A class empties this as it composes. A role keeps it.
    to_compose: Vec<TypeId>,
    composed: Vec<TypeId>,
}

impl<V> Type<V> {
    pub fn roles_to_compose(&self) -> &[TypeId] {
        &self.roles.to_compose
    }

    /// Those that a class has composed, as it named them.
    pub fn roles(&self) -> &[TypeId] {
        &self.roles.composed
    }

    /// For an object model that does not compose roles.
    pub fn take_roles_to_compose(&mut self) -> Vec<TypeId> {
        core::mem::take(&mut self.roles.to_compose)
    }

    pub(crate) fn note_role_to_compose(&mut self, role: TypeId) {
        self.roles.to_compose.push(role);
    }

    /// The last to be added comes first.
    pub(crate) fn next_role_to_compose(&mut self) -> Option<TypeId> {
        self.roles.to_compose.pop()
    }

    /// It lists `role` from now on, and matches it.
    pub(crate) fn count_as_doing(&mut self, role: TypeId) {
        self.roles.composed.push(role);
        self.also_match(role);
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// What `does` does with a type: asks whether it can be composed, or can produce one that can.
    pub fn does(&mut self, target: TypeId, role: TypeId) -> Result<(), R> {
        match self.as_composable(role)? {
            Some(role) => self.add_role(target, role),
            None if self[role].is_generic() => self.add_role(target, role),
            None => self.refuse_to_compose(target, role),
        }
    }

    pub fn as_composable(&mut self, role: TypeId) -> Result<Option<TypeId>, R> {
        if self.has_archetype(role, Archetype::Composable)? {
            return Ok(Some(role));
        }
        self.has_archetype(role, Archetype::Composalizable)?.then(|| self.composalize(role)).transpose()
    }

    pub(crate) fn refuse_to_compose<T>(&mut self, target: TypeId, role: TypeId) -> Result<T, R> {
        self.emit(None, |_| EventKind::ArchetypeRefused {
            target,
            refused: role,
            needed: Archetype::Composable,
        });
        self.fail(MetaError::NotComposable { target, role })
    }

    pub fn add_role(&mut self, target: TypeId, role: TypeId) -> Result<(), R> {
        if self.ask_how(target, "add_role", &[role.into()])?.is_none() {
            self.default_add_role(target, role);
        }
        Ok(())
    }

    pub fn default_add_role(&mut self, target: TypeId, role: TypeId) {
        self[target].note_role_to_compose(role);
        self.types_mut().changed();
        self.emit(None, |_| EventKind::RoleAdded { target, role });
    }

    /// The roles that `target` itself names.
    fn direct_roles(&mut self, target: TypeId) -> Result<Vec<TypeId>, R> {
        self.complete_currying(target)?;
        Ok(match self[target].record() {
            Record::Group(_) => match self.default_candidate(target)? {
                Some(candidate) => self[candidate].roles_to_compose().to_vec(),
                None => self[target].role_typecheck_list().first().copied().into_iter().collect(),
            },
            Record::Candidate(_) | Record::Currying(_) => self[target].roles_to_compose().to_vec(),
            Record::Concretization(concretization) => concretization.candidate().into_iter().collect(),
            Record::Enum(enumeration) => enumeration.role().into_iter().collect(),
            _ => self[target].roles().to_vec(),
        })
    }

    /// What `.^roles(:local)` gives. A role that is reached twice is listed twice, unless `merged`.
    pub fn local_roles(&mut self, target: TypeId, transitive: bool, merged: bool) -> Result<Vec<TypeId>, R> {
        let direct = self.direct_roles(target)?;
        if !transitive {
            return Ok(direct);
        }
        let mut orders = Vec::new();
        for role in direct {
            let (mut order, mut seen, mut pending) = (Vec::new(), IndexSet::default(), vec![role]);
            while let Some(role) = pending.pop() {
                if !merged || seen.insert(role) {
                    order.push(role);
                    pending.extend(self.direct_roles(role)?.iter().rev());
                    self.check_growth(order.len() + pending.len())?;
                }
            }
            orders.push(order);
        }
        if !merged {
            return Ok(orders.concat());
        }
        let merged = c3::merge(&orders.iter().map(Vec::as_slice).collect::<Vec<_>>());
        merged.or_else(|blocked| self.fail(MetaError::NoLinearization { target, blocked, merge: None }))
    }
}
