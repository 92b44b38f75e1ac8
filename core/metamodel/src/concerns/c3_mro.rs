//! Method resolution order. Models Rakudo's `Metamodel::C3MRO`.

use crate::{MetaError, Metamodel, Record, Result, Runtime, Type, Types};
use alloc::{rc::Rc, vec, vec::Vec};
use session::c3;
use trace::{Blocked, DecisionKind, Round, TypeId, TypeKind};

/// The rounds of a merge of more entries than this are not kept.
const MOST_MERGED: usize = 400;

#[derive(Default)]
pub(crate) struct Order {
    /// Classes and concretizations. Empty until it is computed.
    full: Vec<TypeId>,
    classes: Rc<[TypeId]>,
}

/// How an MRO shows the roles in it.
#[derive(Clone, Copy, PartialEq)]
pub enum MroView {
    Classes,
    Groups,
    Concretizations,
}

impl Order {
    pub fn of_classes(classes: Vec<TypeId>) -> Self {
        Self { classes: classes[..].into(), full: classes }
    }

    pub fn forget(&mut self) {
        self.full.clear();
    }
}

impl<V> Type<V> {
    /// Its MRO as last computed, which is empty if it never was.
    pub fn known_mro(&self) -> &[TypeId] {
        if self.order.full.is_empty() { &[] } else { &self.order.classes }
    }
}

impl<V> Types<V> {
    /// Whether `ancestor` is in the MRO of `class`, as last computed.
    #[inline]
    pub fn inherits(&self, class: TypeId, ancestor: TypeId) -> bool {
        class == ancestor || self[class].order.classes.contains(&ancestor)
    }

    fn classes_in(&self, order: &[TypeId]) -> Vec<TypeId> {
        order.iter().copied().filter(|&entry| self[entry].kind() != TypeKind::Concretization).collect()
    }

    /// One round of a merge, in which `taken` goes next. The concretizations that are merged along
    /// with the classes are left out: each only follows its class. `orders[0]` holds nothing else.
    fn round(&self, orders: &[&[TypeId]], taken: Option<TypeId>) -> Option<Round> {
        let is_long = || orders.iter().map(|order| order.len()).sum::<usize>() > MOST_MERGED;
        if taken.is_some_and(|taken| self[taken].kind() == TypeKind::Concretization) || is_long() {
            return None;
        }
        let classes: Vec<Vec<TypeId>> = orders[1..].iter().map(|order| self.classes_in(order)).collect();
        let mut blocked: Vec<Blocked> = Vec::new();
        for &class in
            classes.iter().filter_map(|order| order.first()).take_while(|&&head| Some(head) != taken)
        {
            let blocker = classes.iter().position(|order| order.iter().skip(1).any(|&later| later == class));
            if let Some(order) = blocker.filter(|_| blocked.iter().all(|earlier| earlier.class != class)) {
                blocked.push(Blocked { class, behind: classes[order][0], order: order as u32 });
            }
        }
        Some(Round { blocked, taken })
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Invariant: a type comes first in its own MRO. One that is not a class has nothing else there.
    pub fn mro(&mut self, target: TypeId) -> Result<Rc<[TypeId]>, R> {
        self.complete(target)?;
        if self[target].order.full.is_empty() {
            self.default_compute_mro(target)?;
        }
        Ok(self[target].order.classes.clone())
    }

    pub(crate) fn compute_mro(&mut self, target: TypeId) -> Result<(), R> {
        self.step(target, "compute_mro", Self::default_compute_mro)?;
        // An override that never called the built-in one has left no order to use.
        if self[target].order.full.is_empty() { self.default_compute_mro(target) } else { Ok(()) }
    }

    pub fn default_compute_mro(&mut self, target: TypeId) -> Result<(), R> {
        let (mut full, parents) = (vec![target], self[target].parents().to_vec());
        if (self[target].is_class_like() || self[target].kind() == TypeKind::Custom) && !parents.is_empty() {
            for &parent in &parents {
                self.nested(|meta| meta.mro(parent))?;
            }
            let roles = self.local_concretizations(target)?;
            if let (&[parent], true) = (&parents[..], roles.is_empty()) {
                full.extend(&self[parent].order.full);
            } else {
                full.extend(self.merge_parents(target, &roles, &parents)?);
            }
        }
        self.spend(full.len() / 8)?;
        self.types_mut().count_entries(full.len() / 2);
        let classes = [target].into_iter().chain(self.types().classes_in(&full[1..])).collect();
        self[target].order = Order { full, classes };
        Ok(())
    }

    #[inline(never)]
    fn merge_parents(
        &mut self,
        target: TypeId,
        roles: &[TypeId],
        parents: &[TypeId],
    ) -> Result<Vec<TypeId>, R> {
        let (types, trace) = (self.types(), self.runtime.recorder());
        let inherited = parents.iter().map(|&parent| &types[parent].order.full[..]);
        let orders: Vec<&[TypeId]> = [roles].into_iter().chain(inherited).chain([parents]).collect();
        // A question may turn out to be about any class, so then every real merge is kept.
        let is_kept = parents.len() > 1 && trace.question.is_some() && trace.recording;
        if let Some(Ok(merged)) = (!is_kept).then(|| c3::merge(&orders)) {
            return Ok(merged);
        }

        let mut rounds = Vec::new();
        let merged = c3::merge_watched(&orders, &mut |left, next| rounds.extend(types.round(left, next)));
        let orders = orders[1..].iter().map(|order| types.classes_in(order)).collect();
        let merge = DecisionKind::Merged { target, orders, rounds };
        match merged {
            Ok(merged) => {
                let span = self.runtime.current_span();
                self.runtime.recorder_mut().decide(merge, span, None);
                Ok(merged)
            }
            Err(blocked) => {
                self.fail(MetaError::NoLinearization { target, blocked, merge: Some(merge.into()) })
            }
        }
    }

    /// What `.^mro` gives. `unhidden` leaves out the classes that are hidden, and their roles.
    pub fn mro_view(&mut self, target: TypeId, view: MroView, unhidden: bool) -> Result<Vec<TypeId>, R> {
        self.mro(target)?;
        let (mut shown, mut hidden, mut skipping) = (Vec::new(), Vec::new(), false);
        for &entry in &self[target].order.full {
            let it = &self[entry];
            let Record::Concretization(role) = it.record() else {
                skipping = unhidden && (it.is_hidden() || hidden.contains(&entry));
                hidden.extend(it.hides());
                shown.extend((!skipping).then_some(entry));
                continue;
            };
            match view {
                _ if entry == target => shown.push(entry),
                _ if skipping || (unhidden && it.is_hidden()) => {}
                MroView::Classes => {}
                MroView::Groups => shown.push(role.candidate().map_or(entry, |it| self.types().group_of(it))),
                MroView::Concretizations => shown.push(entry),
            }
        }
        Ok(shown)
    }
}
