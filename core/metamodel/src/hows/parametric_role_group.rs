//! A group: a role's name, and the choice among its candidates. Models Rakudo's `ParametricRoleGroupHOW`.

use crate::{Capture, Choice, MetaError, Metamodel, Record, Result, Runtime, Type};
use alloc::vec::Vec;
use trace::{EventKind, TypeId};

#[derive(Default)]
pub struct Group {
    candidates: Vec<TypeId>,
}

impl<V> Type<V> {
    /// A group's, as far as they are declared. See [`Metamodel::candidates`].
    pub fn known_candidates(&self) -> &[TypeId] {
        if let Record::Group(group) = &self.record { &group.candidates } else { &[] }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_group(&mut self, name: Option<&str>) -> Result<TypeId, R> {
        self.new_type(name, Record::Group(Group::default()))
    }

    pub fn add_possibility(&mut self, group: TypeId, candidate: TypeId) -> Result<(), R> {
        if let Record::Group(group) = &mut self[group].record {
            group.candidates.push(candidate);
        }
        if self.default_candidate(group)? == Some(candidate) {
            let matched = self[candidate].role_typecheck_list().clone();
            self.types_mut().set_role_typecheck_list(group, matched);
        }
        self.types_mut().changed();
        self.emit(self[candidate].span(), |_| EventKind::CandidateAdded { group, candidate });
        Ok(())
    }

    pub fn candidates(&mut self, group: TypeId) -> Result<&[TypeId], R> {
        self.complete(group)?;
        Ok(self[group].known_candidates())
    }

    /// The candidate that answers for the group: its first without a signature.
    pub fn default_candidate(&mut self, group: TypeId) -> Result<Option<TypeId>, R> {
        self.candidates(group)?;
        let is_plain = |&it: &TypeId| !self[it].is_signatured();
        Ok(self[group].known_candidates().iter().copied().find(is_plain))
    }

    /// Multiple dispatch over the candidates' bodies, with `consumer` as the first argument.
    pub fn select_candidate(
        &mut self,
        group: TypeId,
        consumer: TypeId,
        arguments: &Capture<R::Value>,
    ) -> Result<TypeId, R> {
        self.candidates(group)?;
        let Choice { chosen, rejected } = self.runtime.choose(group, consumer, arguments)?;
        self.emit(None, |meta| {
            let (arguments, rejected) = (arguments.bindings(meta.runtime), rejected.clone());
            EventKind::CandidateSelected { group, consumer, arguments, chosen, rejected }
        });
        chosen.map_or_else(
            || self.fail(MetaError::NoSuchCandidate { group, arguments: arguments.clone(), rejected }),
            Ok,
        )
    }
}
