//! Method resolution order. Models Rakudo's `Metamodel::C3MRO`.

use super::Shape;
use crate::vm::{Result, Unwind, Vm};
use alloc::{format, rc::Rc, vec, vec::Vec};
use session::{Diagnostic, DiagnosticKind, c3};
use trace::{DecisionKind, TypeId};

/// How an MRO shows the roles in it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MroView {
    Classes,
    Groups,
    Concretizations,
}

impl Vm<'_> {
    /// Invariant: a type comes first in its own MRO. One that is not a class has nothing else there.
    pub fn mro(&mut self, target: TypeId) -> Result<Rc<[TypeId]>> {
        if self.types[target].full_mro.is_empty() {
            self.compute_mro(target)?;
        }
        Ok(self.types[target].mro.clone())
    }

    /// Whether `ancestor` is in the MRO of `class`, as last computed.
    pub fn inherits(&self, class: TypeId, ancestor: TypeId) -> bool {
        class == ancestor || self.types[class].mro.contains(&ancestor)
    }

    pub(super) fn compute_mro(&mut self, target: TypeId) -> Result<()> {
        let mut full_mro = vec![target];
        let parents = self.types[target].parents.clone();
        if self.types[target].shape.is_class_like() && !parents.is_empty() {
            for &parent in &parents {
                self.nested(|vm| vm.mro(parent))?;
            }
            let roles = self.local_concretizations(target)?;
            if let (&[parent], true) = (&parents[..], roles.is_empty()) {
                full_mro.extend(&self.types[parent].full_mro);
            } else {
                full_mro.extend(self.merge_parents(target, &roles, &parents)?);
            }
        }
        self.spend(full_mro.len() / 8)?;
        self.types.entries += full_mro.len() / 2;
        let is_class = |&class: &TypeId| {
            class == target || !matches!(self.types[class].shape, Shape::Concretization { .. })
        };
        self.types[target].mro = full_mro.iter().copied().filter(is_class).collect();
        self.types[target].full_mro = full_mro;
        Ok(())
    }

    #[inline(never)]
    fn merge_parents(&mut self, target: TypeId, roles: &[TypeId], parents: &[TypeId]) -> Result<Vec<TypeId>> {
        let inherited = parents.iter().map(|&parent| &self.types[parent].full_mro[..]);
        let orders: Vec<&[TypeId]> = [roles].into_iter().chain(inherited).chain([parents]).collect();
        if let Some(Ok(merged)) = (parents.len() == 1 || !self.keeps_merges()).then(|| c3::merge(&orders)) {
            return Ok(merged);
        }

        let mut rounds = Vec::new();
        let merged = c3::merge_watched(&orders, &mut |left, next| rounds.extend(self.round(left, next)));
        let orders = orders[1..].iter().map(|order| self.ancestors_in(order)).collect();
        let decision = DecisionKind::Merged { target, orders, rounds };
        match merged {
            Ok(merged) => {
                self.note_merge(decision);
                Ok(merged)
            }
            Err(blocked) => {
                let unwind = self.no_linearization(target, &blocked);
                Err(self.refusing(unwind, |_| decision))
            }
        }
    }

    pub(super) fn no_linearization(&mut self, target: TypeId, blocked: &[TypeId]) -> Unwind {
        let mut names: Vec<&str> = Vec::new();
        for name in blocked.iter().map(|&class| &*self.types[class].name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let hint = format!(
            "the ancestors of {} disagree about the order of {}; list a class before its own parents",
            self.types[target].name,
            names.join(" and ")
        );
        self.die_reported(
            Diagnostic::new(DiagnosticKind::Error, "Could not build C3 linearization: ambiguous hierarchy")
                .with_hint(hint),
        )
    }

    /// What `.^mro` gives. `unhidden` leaves out the classes that are hidden, and their roles.
    pub fn mro_view(&mut self, target: TypeId, view: MroView, unhidden: bool) -> Result<Vec<TypeId>> {
        self.mro(target)?;
        let (mut shown, mut hidden, mut skipping) = (Vec::new(), Vec::new(), false);
        for &entry in &self.types[target].full_mro {
            let it = &self.types[entry];
            let Shape::Concretization { candidate } = it.shape else {
                skipping = unhidden && (it.hidden || hidden.contains(&entry));
                hidden.extend(&it.hides);
                shown.extend((!skipping).then_some(entry));
                continue;
            };
            match view {
                _ if entry == target => shown.push(entry),
                _ if skipping || (unhidden && it.hidden) => {}
                MroView::Classes => {}
                MroView::Groups => shown.push(candidate.map_or(entry, |candidate| self.group_of(candidate))),
                MroView::Concretizations => shown.push(entry),
            }
        }
        Ok(shown)
    }
}
