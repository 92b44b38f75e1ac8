//! Moves the members of concretizations into a class or an outer concretization. Models Rakudo's
//! `RoleToClassApplier` and `RoleToRoleApplier`.
//!
//! Rakudo stops at the first problem. This goes on, so that the diagnostics can list them all; the
//! program still sees the exception that Rakudo would have thrown.

mod problems;

pub use problems::{Problem, Stage};

use crate::{MetaError, Metamodel, Record, Result, Revision, Runtime, Symbol, ty};
use alloc::{vec, vec::Vec};
use session::arena::ObjectId;
use session::collections::{IndexMap, IndexSet};
use trace::{EventKind, Member, MemberKind, Migration, MigrationResult as Outcome, TypeId};

/// A method that a concretization brings.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub from: TypeId,
    pub kind: MemberKind,
    pub name: Symbol,
    pub code: ObjectId,
}

/// Methods that cannot all be composed. Only a class can resolve that.
#[derive(Clone, Debug)]
pub struct Collision {
    pub offers: Vec<Offer>,
}

/// One application in progress.
struct Application {
    target: TypeId,
    into_class: bool,
    /// How many multi candidates the target had before any role's arrived.
    own_candidates: usize,
    /// How many methods it had before its attributes made any.
    declared: usize,
    collisions: Vec<Collision>,
    /// Stubs that no other role provides for.
    required: Vec<Offer>,
    problems: Vec<Problem>,
    /// Filled only while tracing.
    migrations: Vec<(TypeId, Migration)>,
}

impl<R: Runtime> Metamodel<'_, R> {
    /// The target has `declared` methods from its own declaration, and any more from its attributes. Gives the
    /// stubs that nothing provides for yet, which [`Metamodel::check_requirements`] looks at again.
    pub(crate) fn apply_roles(
        &mut self,
        target: TypeId,
        roles: &[TypeId],
        declared: usize,
    ) -> Result<Vec<Offer>, R> {
        if roles.is_empty() {
            return Ok(Vec::new());
        }
        let into_class = self[target].is_class_like();
        let mut application = Application {
            target,
            into_class,
            own_candidates: self[target].multi_methods().len(),
            declared,
            collisions: vec![],
            required: vec![],
            problems: vec![],
            migrations: vec![],
        };
        // As in Rakudo, what collides inside a role comes to light only when that role is composed alone.
        if let (&[only], true) = (roles, into_class)
            && let Record::Concretization(only) = self[only].record()
        {
            application.collisions = only.collisions().to_vec();
        }

        let applied = self.unrecorded_members(target, |meta| {
            meta.apply_methods(&mut application, roles)?;
            meta.apply_multi_methods(&mut application, roles)?;
            meta.apply_attributes(&mut application, roles)?;
            let inherited = meta.apply_parents(target, roles);
            meta.settle(&mut application)?;
            // Rakudo gives a class its roles' parents late, but merges those parents before it looks for collisions.
            let latest =
                if meta.share_a_parent(roles) { Stage::MergingRoles } else { Stage::AddingAttributes };
            inherited.or_else(|refusal| {
                let outranked = application.problems.iter().any(|problem| problem.stage() <= latest);
                if outranked { Ok(()) } else { Err(refusal) }
            })
        });
        for &concretization in roles {
            if self[concretization].is_builtin {
                continue;
            }
            let brought = application.migrations.extract_if(.., |(from, _)| *from == concretization);
            let mut members: Vec<Migration> = brought.map(|(_, migration)| migration).collect();
            members.sort_by_key(|migration| migration.member.kind != MemberKind::Attribute);
            self.emit(None, |_| EventKind::ConcretizationApplied { target, concretization, members });
        }
        applied?;
        let unmet = application.problems.iter().map(|problem| match *problem {
            Problem::Missing(offer) if problem.stage() == Stage::CheckingStubs => Some(offer),
            _ => None,
        });
        match unmet.collect() {
            Some(unmet) => Ok(unmet),
            None => self.fail(MetaError::Conflicts { target, problems: application.problems }),
        }
    }

    /// Rakudo looks at stubs last, so a role's attribute can still provide for one by delegation.
    pub(crate) fn check_requirements(&mut self, target: TypeId, requirements: Vec<Offer>) -> Result<(), R> {
        let mut problems = Vec::new();
        for offer in requirements {
            match self.lookup_method(target, offer.name)? {
                Some(provider) => self.record_late_provider(target, offer, provider),
                None => problems.push(Problem::Missing(offer)),
            }
        }
        if problems.is_empty() { Ok(()) } else { self.fail(MetaError::Conflicts { target, problems }) }
    }

    /// Corrects the event that found the stub's method missing.
    fn record_late_provider(&mut self, class: TypeId, offer: Offer, provider: ObjectId) {
        let provider = self.method_member(class, offer.kind, offer.name, provider);
        let applied =
            self.runtime.recorder_mut().events.iter_mut().rev().find_map(|event| match &mut event.kind {
                EventKind::ConcretizationApplied { target, concretization, members }
                    if (*target, *concretization) == (class, offer.from) =>
                {
                    Some(members)
                }
                _ => None,
            });
        for migration in applied.into_iter().flatten() {
            if migration.result == Outcome::Missing && migration.member.name == provider.name {
                (migration.result, migration.other) = (Outcome::Satisfied, Some(provider.clone()));
            }
        }
    }

    /// Collisions are looked for before attributes make their methods, so those cannot resolve one.
    fn is_declared(&self, application: &Application, offer: Offer) -> bool {
        let it = &self[application.target];
        offer.kind != MemberKind::Method
            || it.is_builtin()
            || it.methods().get_index_of(&offer.name).is_some_and(|index| index < application.declared)
    }

    fn note(&self, application: &mut Application, offer: Offer, result: Outcome, other: Option<ObjectId>) {
        if self.is_recording() {
            let member = |code| self.method_member(application.target, offer.kind, offer.name, code);
            application.migrations.push((
                offer.from,
                Migration { member: member(offer.code), result, other: other.map(member) },
            ));
        }
    }

    /// The roles' methods of one kind, by name. Submethods of 6.e stay where they are.
    fn offers(
        &self,
        application: &mut Application,
        roles: &[TypeId],
        kind: MemberKind,
    ) -> IndexMap<Symbol, Vec<Offer>> {
        let mut offers: IndexMap<Symbol, Vec<Offer>> = IndexMap::default();
        for &from in roles {
            let role = &self[from];
            let table =
                if kind == MemberKind::PrivateMethod { role.private_methods() } else { role.methods() };
            let mut methods = table.iter().map(|(&name, &code)| (name, code));
            let mut multis = role.multi_methods().iter().copied();
            let brought: &mut dyn Iterator<Item = _> =
                if kind == MemberKind::MultiMethod { &mut multis } else { &mut methods };
            let keeps_submethods =
                role.revision >= Revision::E || self[application.target].revision >= Revision::E;
            for (name, code) in brought {
                let offer = Offer { from, kind, name, code };
                if keeps_submethods && self.runtime.routine(code).is_submethod {
                    self.note(application, offer, Outcome::Kept, None);
                } else if offers.get(&name).is_some_and(|seen| seen.iter().any(|seen| seen.code == code)) {
                    self.note(application, offer, Outcome::Shared, None);
                } else {
                    offers.entry(name).or_default().push(offer);
                }
            }
        }
        offers
    }

    fn own_method_of_kind(
        &mut self,
        target: TypeId,
        kind: MemberKind,
        name: Symbol,
    ) -> Result<Option<ObjectId>, R> {
        match kind {
            MemberKind::PrivateMethod => Ok(self[target].private_methods().get(&name).copied()),
            // A role's own submethod overrides nothing, so one that arrives is a duplicate of it.
            _ => Ok(self
                .own_method(target, name)?
                .filter(|&own| self[target].is_class_like() || !self.runtime.routine(own).is_submethod)),
        }
    }

    fn apply_methods(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<(), R> {
        for kind in [MemberKind::Method, MemberKind::PrivateMethod] {
            for (name, offers) in self.offers(application, roles, kind) {
                self.spend(1)?;
                let own = self.own_method_of_kind(application.target, kind, name)?;
                let mut implemented =
                    offers.iter().copied().filter(|offer| !self.runtime.routine(offer.code).is_stub);
                let (first, second) = (implemented.next(), implemented.next());
                let own = own.filter(|_| second.is_none() || self.is_declared(application, offers[0]));

                for &offer in &offers {
                    let stub = self.runtime.routine(offer.code).is_stub;
                    match (own, first, second) {
                        (Some(own), ..) => self.note(
                            application,
                            offer,
                            if stub { Outcome::Satisfied } else { Outcome::Overridden },
                            Some(own),
                        ),
                        (None, Some(first), _) if stub => {
                            self.note(application, offer, Outcome::Satisfied, Some(first.code))
                        }
                        (None, None, _) => application.required.push(offer),
                        (None, Some(first), Some(second)) => {
                            let rival = if offer.code == first.code { second } else { first };
                            self.note(application, offer, Outcome::Clashed, Some(rival.code));
                        }
                        (None, Some(_), None) => {
                            self.add_method(application.target, kind, name, offer.code)?;
                            self.note(application, offer, Outcome::Moved, None);
                        }
                    }
                }
                if own.is_none() && second.is_some() {
                    application.collisions.push(Collision { offers });
                }
            }
        }
        Ok(())
    }

    /// The target's multi candidate that dispatch could not tell from `offer`.
    fn own_candidate_like(&self, target: TypeId, offer: Offer) -> Option<ObjectId> {
        let mut candidates = self[target]
            .multi_methods()
            .iter()
            .filter(|&&(name, _)| name == offer.name)
            .map(|&(_, code)| code);
        candidates
            .find(|&code| !self.runtime.routine(code).is_stub && self.runtime.same_dispatch(code, offer.code))
    }

    fn apply_multi_methods(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<(), R> {
        let target = application.target;
        for (name, offers) in self.offers(application, roles, MemberKind::MultiMethod) {
            let (stubs, offers): (Vec<Offer>, Vec<Offer>) =
                offers.into_iter().partition(|offer| self.runtime.routine(offer.code).is_stub);
            application.required.extend(stubs);
            // Decided before any is added, so that one role's candidate does not pass for the class's own.
            let own: Vec<_> = offers
                .iter()
                .map(|&offer| self.own_candidate_like(target, offer).filter(|_| application.into_class))
                .collect();
            self.spend(offers.len() * offers.len() / 4)?;
            for (index, (&offer, own)) in offers.iter().zip(own).enumerate() {
                let alike = |other: &&Offer| {
                    other.code != offer.code && self.runtime.same_dispatch(offer.code, other.code)
                };
                // A role takes the last of the candidates that clash, and notes a collision for the others.
                let rivals = if application.into_class { &offers[..] } else { &offers[index..] };
                let rival =
                    rivals.iter().find(alike).copied().filter(|_| roles.len() > 1 || !application.into_class);
                if let Some(own) = own {
                    self.note(application, offer, Outcome::Overridden, Some(own));
                } else if let Some(rival) = rival {
                    self.note(application, offer, Outcome::Clashed, Some(rival.code));
                    if !application
                        .collisions
                        .iter()
                        .any(|collision| collision.offers.iter().any(|it| it.code == offer.code))
                    {
                        application.collisions.push(Collision { offers: vec![offer, rival] });
                    }
                } else if let Some(earlier) =
                    self.own_candidate_like(target, offer).filter(|_| application.into_class)
                {
                    self.note(application, offer, Outcome::Overridden, Some(earlier));
                } else {
                    self.add_method(target, MemberKind::MultiMethod, name, offer.code)?;
                    self.note(application, offer, Outcome::Moved, None);
                }
            }
        }
        Ok(())
    }

    fn apply_attributes(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<(), R> {
        let own = self[application.target].attributes().len();
        for &from in roles {
            for attribute in Vec::from(self[from].attributes()) {
                let offered = self.runtime.attribute(attribute);
                let existing = self.own_attribute(application.target, offered.name);
                let result = match existing.map(|existing| (existing, self.runtime.attribute(existing))) {
                    None => {
                        self.add_attribute(application.target, attribute)?;
                        Outcome::Moved
                    }
                    Some((_, it))
                        if it.original.is_some()
                            && (it.original, it.of) == (offered.original, offered.of) =>
                    {
                        Outcome::Shared
                    }
                    Some((existing, _)) => {
                        let in_class = application.into_class
                            && self[application.target].attributes()[..own].contains(&existing);
                        application.problems.push(Problem::Attribute { attribute, existing, in_class });
                        Outcome::Clashed
                    }
                };
                if self.is_recording() {
                    let other = existing
                        .filter(|_| result == Outcome::Clashed)
                        .map(|existing| self.attribute_member(existing));
                    application
                        .migrations
                        .push((from, Migration { member: self.attribute_member(attribute), result, other }));
                }
            }
        }
        Ok(())
    }

    fn apply_parents(&mut self, target: TypeId, roles: &[TypeId]) -> Result<(), R> {
        for &role in roles {
            for parent in Vec::from(self[role].parents()) {
                self.add_parent(target, parent, self[role].hides().contains(&parent))?;
            }
        }
        Ok(())
    }

    fn share_a_parent(&self, roles: &[TypeId]) -> bool {
        let mut seen = IndexSet::default();
        roles.iter().flat_map(|&role| self[role].parents()).any(|&parent| !seen.insert(parent))
    }

    /// A role passes on what is unresolved or required. For a class, each is a problem.
    fn settle(&mut self, application: &mut Application) -> Result<(), R> {
        let target = application.target;
        for collision in core::mem::take(&mut application.collisions) {
            let offer = collision.offers[0];
            let resolved = match offer.kind {
                MemberKind::MultiMethod => self.own_candidate_like(target, offer).is_some_and(|like| {
                    let own = &self[target].multi_methods()[..application.own_candidates];
                    own.iter().any(|&(_, code)| code == like)
                }),
                kind => {
                    self.own_method_of_kind(target, kind, offer.name)?.is_some()
                        && self.is_declared(application, offer)
                }
            };
            if !application.into_class {
                self[target].pass_on(collision);
            } else if !resolved {
                application.problems.push(Problem::Unresolved(collision));
            }
        }

        for offer in core::mem::take(&mut application.required) {
            // Nothing checks that a private stub is implemented: it moves in like any private method.
            if application.into_class && offer.kind == MemberKind::PrivateMethod {
                let earlier = self.own_method_of_kind(target, offer.kind, offer.name)?;
                if earlier.is_none() {
                    self.add_method(target, offer.kind, offer.name, offer.code)?;
                }
                self.note(
                    application,
                    offer,
                    earlier.map_or(Outcome::Moved, |_| Outcome::Overridden),
                    earlier,
                );
                continue;
            }
            let passes_on = !application.into_class;
            let provider = if passes_on { None } else { self.provider(target, offer)? };
            if passes_on
                && (offer.kind == MemberKind::MultiMethod
                    || self.own_method_of_kind(target, offer.kind, offer.name)?.is_none())
            {
                self.add_method(target, offer.kind, offer.name, offer.code)?;
            }
            if !passes_on && provider.is_none() {
                application.problems.push(Problem::Missing(offer));
            }
            if self.is_recording() {
                let result = if provider.is_some() { Outcome::Satisfied } else { Outcome::Missing };
                let member = self.method_member(target, offer.kind, offer.name, offer.code);
                let other = provider.map(|provider| self.provider_member(target, offer, provider));
                application.migrations.push((offer.from, Migration { member, result, other }));
            }
        }
        Ok(())
    }

    /// The method, multi candidate or public attribute by which a class meets a requirement.
    fn provider(&mut self, target: TypeId, required: Offer) -> Result<Option<ObjectId>, R> {
        if required.kind == MemberKind::MultiMethod {
            return Ok(self.own_candidate_like(target, required));
        }
        let it = &self[target];
        if let Some(&(_, candidate)) = it.multi_methods().iter().find(|&&(name, _)| name == required.name) {
            return Ok(Some(candidate));
        }
        let parents = if it.parents().is_empty() { vec![ty::ANY] } else { it.parents().to_vec() };
        for attribute in Vec::from(it.attributes()) {
            let (symbols, it) = (self.runtime.symbols(), self.runtime.attribute(attribute));
            if it.has_accessor && symbols[it.name].get(2..) == Some(&symbols[required.name]) {
                return Ok(Some(attribute));
            }
        }
        for parent in parents {
            if let Some(inherited) = self.lookup_method(parent, required.name)? {
                return Ok(Some(inherited));
            }
        }
        Ok(None)
    }

    fn provider_member(&self, target: TypeId, required: Offer, provider: ObjectId) -> Member {
        match self[target].attributes().contains(&provider) {
            true => self.attribute_member(provider),
            false => self.method_member(target, required.kind, required.name, provider),
        }
    }
}
