//! The roles that a type does. Models Rakudo's `Metamodel::RoleContainer`.

use super::Shape;
use crate::vm::{Result, Unwind, Vm};
use alloc::{format, vec, vec::Vec};
use session::collections::IndexSet;
use session::{Diagnostic, DiagnosticKind, c3};
use trace::{Archetype, EventKind, TypeId};

impl Vm<'_> {
    /// What `does` does with a type: asks whether it can be composed, or can produce one that can.
    pub fn does(&mut self, target: TypeId, role: TypeId) -> Result<()> {
        match self.as_composable(role)? {
            Some(role) => self.add_role(target, role),
            None if self.is_generic(role) => self.add_role(target, role),
            None => Err(self.not_composable(target, role)),
        }
    }

    pub fn as_composable(&mut self, role: TypeId) -> Result<Option<TypeId>> {
        if self.has_archetype(role, Archetype::Composable)? {
            return Ok(Some(role));
        }
        if self.has_archetype(role, Archetype::Composalizable)? {
            self.composalize(role).map(Some)
        } else {
            Ok(None)
        }
    }

    pub(super) fn not_composable(&mut self, target: TypeId, role: TypeId) -> Unwind {
        self.emit(None, |_| EventKind::ArchetypeRefused {
            target,
            refused: role,
            needed: Archetype::Composable,
        });
        let (consumer, name) = (self.types[target].name.clone(), self.types[role].name.clone());
        let hint = if self.types[role].archetypes.has(Archetype::Inheritable) {
            format!("{name} is a class: inherit from it with 'is {name}', or declare it as a role")
        } else {
            format!("the archetypes of {name} are neither composable nor composalizable")
        };
        let report = Diagnostic::new(
            DiagnosticKind::Error,
            format!("{name} is not composable, so {consumer} cannot compose it"),
        );
        let attributes = [("target-name", self.new_str(&consumer)), ("composer", role.into())];
        self.throw_reported("X::Composition::NotComposable", vec![report.with_hint(hint)], &attributes)
    }

    pub fn add_role(&mut self, target: TypeId, role: TypeId) -> Result<()> {
        if self.ask_how(target, "add_role", &[role.into()])?.is_none() {
            self.default_add_role(target, role);
        }
        Ok(())
    }

    pub fn default_add_role(&mut self, target: TypeId, role: TypeId) {
        self.types[target].roles_to_compose.push(role);
        self.types.changed();
        self.emit(None, |_| EventKind::RoleAdded { target, role });
    }

    /// Makes `target` match `role`, and all that `role` matches, in type checks.
    pub(super) fn match_role(&mut self, target: TypeId, role: TypeId) -> Result<()> {
        self.complete_currying(role)?;
        let mut matched = core::mem::take(&mut self.types[target].role_typecheck_list);
        let before = matched.len();
        matched.insert(role);
        matched.extend(&self.types[role].role_typecheck_list);
        // With its hash and its share of the index, an entry of a set is as large as three of a list.
        self.types.entries += 3 * (matched.len() - before);
        self.types[target].role_typecheck_list = matched;
        self.types.changed();
        self.spend(self.types[role].role_typecheck_list.len() / 8)
    }

    /// The roles that `target` itself names.
    fn direct_roles(&mut self, target: TypeId) -> Result<Vec<TypeId>> {
        self.complete_currying(target)?;
        Ok(match self.types[target].shape {
            Shape::Group { .. } => match self.default_candidate(target)? {
                Some(candidate) => self.types[candidate].roles_to_compose.clone(),
                None => self.types[target].role_typecheck_list.first().copied().into_iter().collect(),
            },
            Shape::Candidate { .. } | Shape::Currying { .. } => self.types[target].roles_to_compose.clone(),
            Shape::Concretization { candidate } => candidate.into_iter().collect(),
            Shape::Enum { role } => role.into_iter().collect(),
            _ => self.types[target].roles.clone(),
        })
    }

    /// What `.^roles(:local)` gives. A role that is reached twice is listed twice, unless `merged`.
    pub fn local_roles(&mut self, target: TypeId, transitive: bool, merged: bool) -> Result<Vec<TypeId>> {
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
        c3::merge(&orders.iter().map(Vec::as_slice).collect::<Vec<_>>())
            .map_err(|blocked| self.no_linearization(target, &blocked))
    }
}
