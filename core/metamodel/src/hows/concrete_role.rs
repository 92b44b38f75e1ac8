//! A concretization: a candidate as specialized for one class. Models Rakudo's `Metamodel::ConcreteRoleHOW`.

use crate::{Collision, Metamodel, Record, Result, Runtime, Type};
use alloc::{vec, vec::Vec};
use trace::TypeId;

pub struct Concretization {
    /// Absent if the program made it by hand.
    candidate: Option<TypeId>,
    /// Once it is composed: itself, and then all those inside it.
    order: Vec<TypeId>,
    /// What its inner roles left for a class to resolve.
    collisions: Vec<Collision>,
}

impl Concretization {
    fn of(candidate: Option<TypeId>) -> Self {
        Self { candidate, order: Vec::new(), collisions: Vec::new() }
    }

    pub fn candidate(&self) -> Option<TypeId> {
        self.candidate
    }

    pub(crate) fn order(&self) -> &[TypeId] {
        &self.order
    }

    pub(crate) fn collisions(&self) -> &[Collision] {
        &self.collisions
    }
}

impl<V> Type<V> {
    /// A concretization's candidate.
    pub fn specialized_from(&self) -> Option<TypeId> {
        if let Record::Concretization(concretization) = &self.record {
            concretization.candidate
        } else {
            None
        }
    }

    pub(crate) fn pass_on(&mut self, collision: Collision) {
        if let Record::Concretization(concretization) = &mut self.record {
            concretization.collisions.push(collision);
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// One that no candidate is behind, as `ConcreteRoleHOW.new_type` makes it.
    pub fn new_bare_concretization(&mut self, name: Option<&str>) -> Result<TypeId, R> {
        self.new_type(name, Record::Concretization(Concretization::of(None)))
    }

    #[inline(never)]
    pub(super) fn new_concretization(&mut self, candidate: TypeId) -> Result<TypeId, R> {
        let (name, record) = (self[candidate].name().clone(), Concretization::of(Some(candidate)));
        let concretization = self.new_unrecorded_type(Some(&name), Record::Concretization(record))?;
        self.take_after(concretization, candidate);
        Ok(concretization)
    }

    #[inline(never)]
    pub(super) fn compose_concretization(&mut self, target: TypeId) -> Result<(), R> {
        let inner = self[target].roles_to_compose().to_vec();
        self.apply_roles(target, &inner, usize::MAX)?;
        let candidate = self[target].specialized_from();
        inner.into_iter().chain(candidate).try_for_each(|role| self.match_role(target, role))?;

        let mut order = vec![target];
        order.extend(self.local_concretizations(target)?);
        self.types_mut().count_entries(order.len() / 4);
        if let Record::Concretization(concretization) = &mut self[target].record {
            concretization.order = order;
        }
        Ok(())
    }
}
