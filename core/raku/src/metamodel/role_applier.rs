//! Moves the members of concretizations into a class or an outer concretization. Models Rakudo's
//! `RoleToClassApplier` and `RoleToRoleApplier`.
//!
//! Rakudo stops at the first problem. This goes on, so that the diagnostics can list them all; the
//! program still sees the exception that Rakudo would have thrown.

mod problems;

use super::{Revision, ty};
use crate::heap::ObjectId;
use crate::symbol::Symbol;
use crate::vm::{Body, Result, Vm};
use alloc::{vec, vec::Vec};
use problems::{Problem, Stage};
use session::collections::{IndexMap, IndexSet};
use trace::{EventKind, Member, MemberKind, Migration, MigrationResult as Outcome, TypeId};

/// A method that a concretization brings.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    from: TypeId,
    kind: MemberKind,
    name: Symbol,
    pub code: ObjectId,
}

/// Methods that cannot all be composed. Only a class can resolve that.
#[derive(Clone)]
pub(super) struct Collision {
    pub offers: Vec<Offer>,
}

/// One application in progress.
struct Application {
    target: TypeId,
    into_class: bool,
    /// How many multi candidates the target had before any role's arrived.
    own_candidates: usize,
    collisions: Vec<Collision>,
    /// Stubs that no other role provides for.
    required: Vec<Offer>,
    problems: Vec<Problem>,
    /// Filled only while tracing.
    migrations: Vec<(TypeId, Migration)>,
}

impl Vm<'_> {
    pub(super) fn apply_roles(&mut self, target: TypeId, roles: &[TypeId]) -> Result<()> {
        if roles.is_empty() {
            return Ok(());
        }
        let into_class = self.types[target].shape.is_class_like();
        let mut application = Application {
            target,
            into_class,
            own_candidates: self.types[target].multi_methods.len(),
            collisions: vec![],
            required: vec![],
            problems: vec![],
            migrations: vec![],
        };
        // As in Rakudo, what collides inside a role comes to light only when that role is composed alone.
        if let (&[only], true) = (roles, into_class) {
            application.collisions = self.types[only].collisions.clone();
        }

        let applied = self.unrecorded_members(target, |vm| {
            vm.apply_attributes(&mut application, roles)?;
            vm.apply_methods(&mut application, roles)?;
            vm.apply_multi_methods(&mut application, roles)?;
            let inherited = vm.apply_parents(target, roles);
            vm.settle(&mut application)?;
            // Rakudo gives a class its roles' parents late, but merges those parents before it looks for collisions.
            let latest = if vm.share_a_parent(roles) { Stage::MergingRoles } else { Stage::AddingAttributes };
            inherited.or_else(|refusal| {
                let outranked = application.problems.iter().any(|problem| problem.exception().0 <= latest);
                if outranked { Ok(()) } else { Err(refusal) }
            })
        });
        for &concretization in roles {
            if self.types[concretization].builtin {
                continue;
            }
            let members = application
                .migrations
                .extract_if(.., |(from, _)| *from == concretization)
                .map(|(_, it)| it)
                .collect();
            self.emit(None, |_| EventKind::ConcretizationApplied { target, concretization, members });
        }
        applied?;
        self.report_problems(target, application.problems)
    }

    fn note(&self, application: &mut Application, offer: Offer, result: Outcome, other: Option<ObjectId>) {
        if self.session.trace.recording {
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
            let role = &self.types[from];
            let table = if kind == MemberKind::PrivateMethod { &role.private_methods } else { &role.methods };
            let mut methods = table.iter().map(|(&name, &code)| (name, code));
            let mut multis = role.multi_methods.iter().copied();
            let brought: &mut dyn Iterator<Item = _> =
                if kind == MemberKind::MultiMethod { &mut multis } else { &mut methods };
            let keeps_submethods =
                role.revision >= Revision::E || self.types[application.target].revision >= Revision::E;
            for (name, code) in brought {
                let offer = Offer { from, kind, name, code };
                if keeps_submethods && self.is_submethod(code) {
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
    ) -> Result<Option<ObjectId>> {
        match kind {
            MemberKind::PrivateMethod => Ok(self.types[target].private_methods.get(&name).copied()),
            // A role's own submethod overrides nothing, so one that arrives is a duplicate of it.
            _ => Ok(self
                .own_method(target, name)?
                .filter(|&own| self.types[target].shape.is_class_like() || !self.is_submethod(own))),
        }
    }

    fn apply_methods(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<()> {
        for kind in [MemberKind::Method, MemberKind::PrivateMethod] {
            for (name, offers) in self.offers(application, roles, kind) {
                self.spend(1)?;
                let own = self.own_method_of_kind(application.target, kind, name)?;
                let mut implemented = offers.iter().copied().filter(|offer| !self.code(offer.code).stub);
                let (first, second) = (implemented.next(), implemented.next());
                // Collisions are looked for before accessors are made, so one cannot resolve them.
                let own =
                    own.filter(|&own| second.is_none() || !matches!(self.code(own).body, Body::Accessor(_)));

                for &offer in &offers {
                    let stub = self.code(offer.code).stub;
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
        let mut candidates = self.types[target]
            .multi_methods
            .iter()
            .filter(|&&(name, _)| name == offer.name)
            .map(|&(_, code)| code);
        candidates.find(|&code| !self.code(code).stub && self.same_dispatch(code, offer.code))
    }

    fn apply_multi_methods(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<()> {
        let target = application.target;
        for (name, offers) in self.offers(application, roles, MemberKind::MultiMethod) {
            let (stubs, offers): (Vec<Offer>, Vec<Offer>) =
                offers.into_iter().partition(|offer| self.code(offer.code).stub);
            application.required.extend(stubs);
            // Decided before any is added, so that one role's candidate does not pass for the class's own.
            let own: Vec<_> = offers
                .iter()
                .map(|&offer| self.own_candidate_like(target, offer).filter(|_| application.into_class))
                .collect();
            self.spend(offers.len() * offers.len() / 4)?;
            for (index, (&offer, own)) in offers.iter().zip(own).enumerate() {
                let alike =
                    |other: &&Offer| other.code != offer.code && self.same_dispatch(offer.code, other.code);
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

    fn apply_attributes(&mut self, application: &mut Application, roles: &[TypeId]) -> Result<()> {
        let own = self.types[application.target].attributes.len();
        for &from in roles {
            for attribute in self.types[from].attributes.clone() {
                let offered = *self.attribute_data(attribute);
                let existing = self.own_attribute(application.target, offered.spec.name);
                let result = match existing.map(|existing| (existing, self.attribute_data(existing))) {
                    None => {
                        self.add_attribute(application.target, attribute)?;
                        Outcome::Moved
                    }
                    Some((_, it))
                        if it.original.is_some()
                            && (it.original, it.spec.of) == (offered.original, offered.spec.of) =>
                    {
                        Outcome::Shared
                    }
                    Some((existing, _)) => {
                        let in_class = application.into_class
                            && self.types[application.target].attributes[..own].contains(&existing);
                        application.problems.push(Problem::Attribute { attribute, existing, in_class });
                        Outcome::Clashed
                    }
                };
                if self.session.trace.recording {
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

    fn apply_parents(&mut self, target: TypeId, roles: &[TypeId]) -> Result<()> {
        for &role in roles {
            for parent in self.types[role].parents.clone() {
                self.add_parent(target, parent, self.types[role].hides.contains(&parent))?;
            }
        }
        Ok(())
    }

    fn share_a_parent(&self, roles: &[TypeId]) -> bool {
        let mut seen = IndexSet::default();
        roles.iter().flat_map(|&role| &self.types[role].parents).any(|&parent| !seen.insert(parent))
    }

    /// A role passes on what is unresolved or required. For a class, each is a problem.
    fn settle(&mut self, application: &mut Application) -> Result<()> {
        let target = application.target;
        for collision in core::mem::take(&mut application.collisions) {
            let offer = collision.offers[0];
            let resolved = match offer.kind {
                MemberKind::MultiMethod => self.own_candidate_like(target, offer).is_some_and(|like| {
                    let own = &self.types[target].multi_methods[..application.own_candidates];
                    own.iter().any(|&(_, code)| code == like)
                }),
                kind => self
                    .own_method_of_kind(target, kind, offer.name)?
                    .is_some_and(|own| !matches!(self.code(own).body, Body::Accessor(_))),
            };
            if !application.into_class {
                self.types[target].collisions.push(collision);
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
            if self.session.trace.recording {
                let result = if provider.is_some() { Outcome::Satisfied } else { Outcome::Missing };
                let member = self.method_member(target, offer.kind, offer.name, offer.code);
                let other = provider.map(|provider| self.provider_member(target, offer, provider));
                application.migrations.push((offer.from, Migration { member, result, other }));
            }
        }
        Ok(())
    }

    /// The method, multi candidate or public attribute by which a class meets a requirement.
    fn provider(&mut self, target: TypeId, required: Offer) -> Result<Option<ObjectId>> {
        if required.kind == MemberKind::MultiMethod {
            return Ok(self.own_candidate_like(target, required));
        }
        let it = &self.types[target];
        if let Some(&(_, candidate)) = it.multi_methods.iter().find(|&&(name, _)| name == required.name) {
            return Ok(Some(candidate));
        }
        let parents = if it.parents.is_empty() { vec![ty::ANY] } else { it.parents.clone() };
        for attribute in it.attributes.clone() {
            if self.attribute_data(attribute).has_accessor && self.short_name(attribute) == required.name {
                return Ok(Some(attribute));
            }
        }
        for parent in parents {
            if let Some(inherited) = self.lookup_method(parent, required.name)? {
                return Ok(Some(inherited));
            }
            self.refuse_missing_core_method(parent, required.name)?;
        }
        Ok(None)
    }

    fn provider_member(&self, target: TypeId, required: Offer, provider: ObjectId) -> Member {
        match self.as_code(provider.into()) {
            Some(method) => self.method_member(target, required.kind, required.name, method),
            None => self.attribute_member(provider),
        }
    }
}
