//! Which types an event or a decision mentions.

use super::{Binding, Check, DecisionKind, EventKind, Finding, Manner, Routine, TypeId};
use alloc::vec::Vec;

impl EventKind {
    #[doc(hidden)]
    pub fn for_each_type(&self, visit: &mut dyn FnMut(TypeId)) {
        let mut all = |ids: &[TypeId]| ids.iter().copied().for_each(&mut *visit);
        let mut values: &[Binding] = &[];
        match self {
            Self::GroupCreated { group: only }
            | Self::TypeCreated { target: only }
            | Self::CompositionStarted { target: only } => all(&[*only]),
            Self::CandidateAdded { group: first, candidate: second }
            | Self::RoleAdded { target: first, role: second }
            | Self::ConcretizationAdded { target: first, concretization: second }
            | Self::ParentAdded { target: first, parent: second }
            | Self::Punned { role: first, pun: second }
            | Self::Composalized { source: first, role: second }
            | Self::ArchetypeRefused { target: first, refused: second, .. } => all(&[*first, *second]),
            Self::Curried { role, currying, arguments, .. } => {
                all(&[*role, *currying]);
                values = arguments;
            }
            Self::Specialized { role, candidate, concretization, consumer } => {
                all(&[*role, *candidate, *concretization, *consumer])
            }
            Self::ConcretizationApplied { target, concretization, members } => {
                all(&[*target, *concretization]);
                for member in members
                    .iter()
                    .flat_map(|migration| [Some(&migration.member), migration.other.as_ref()])
                    .flatten()
                {
                    all(&[member.origin]);
                }
            }
            Self::CandidateSelected { group, consumer, arguments, chosen, rejected } => {
                all(&[*group, *consumer]);
                all(chosen.as_slice());
                rejected.iter().for_each(|rejection| all(&[rejection.candidate]));
                values = arguments;
            }
            Self::BodyRan { candidate, concretization, environment } => {
                all(&[*candidate]);
                all(concretization.as_slice());
                values = environment;
            }
            Self::MemberAdded { target, member } => all(&[*target, member.origin]),
            Self::Composed { target, mro, .. } => {
                all(&[*target]);
                all(mro);
            }
            Self::MixinCreated { base, mixin, roles } => {
                all(&[*base, *mixin]);
                all(roles);
            }
            Self::Failed { target, .. } => all(target.as_slice()),
            Self::TraceFull | Self::Smop(_) => {}
            Self::Parrot(event) => event.for_each_type(&mut |id| all(&[id])),
            Self::Scheme(event) => event.for_each_type(&mut |id| all(&[id])),
        }
        values.iter().for_each(|binding| all(binding.value.type_object.as_slice()));
    }
}

impl DecisionKind {
    #[doc(hidden)]
    pub fn for_each_type(&self, visit: &mut dyn FnMut(TypeId)) {
        let mut all = |ids: &[TypeId]| ids.iter().copied().for_each(&mut *visit);
        let mut routines: Vec<&Routine> = Vec::new();
        match self {
            Self::MethodSought(search) => {
                all(&[search.class]);
                if let Manner::Private { owner: named } | Manner::Qualified { qualifier: named, .. } =
                    search.manner
                {
                    all(&[named]);
                }
                search.tables.iter().for_each(|table| all(&[table.holder]));
                routines.extend(search.tables.iter().flat_map(|table| &table.method).chain(&search.found));
            }
            Self::Redispatched { from, to, .. } => routines.extend(from.iter().chain(to)),
            Self::Dispatched { proto, contenders, classes, .. } => {
                all(classes);
                routines.extend(contenders.iter().map(|contender| &contender.routine).chain([proto]))
            }
            Self::TypeChecked { check, .. } => check.for_each_type(&mut all),
            Self::Merged { target, orders, .. } => {
                all(&[*target]);
                orders.iter().for_each(|order| all(order));
            }
            Self::Built(build) => {
                all(&[build.class]);
                build.steps.iter().for_each(|step| all(&[step.class, step.origin]));
            }
            Self::Coerced { class, coercion, attempts, .. } => {
                all(&[*class, *coercion]);
                routines.extend(attempts.iter().flat_map(|attempt| &attempt.method));
            }
            Self::Refused { refused, target, .. } => all(&[*refused, target.unwrap_or(*refused)]),
            Self::AttributeUndeclared { package, .. } => all(&[*package]),
            Self::TypeShown { target, mro: others, .. } | Self::RolesListed { target, roles: others, .. } => {
                all(&[*target]);
                all(others);
            }
            Self::AncestorSought { target, wanted, mro, .. } => {
                all(&[*target, *wanted]);
                all(mro);
            }
            Self::Answered { .. }
            | Self::Delegated { .. }
            | Self::JunctionMatched { .. }
            | Self::Unfollowed => {}
        }
        routines.iter().for_each(|routine| all(routine.origin.as_slice()));
    }
}

impl Check {
    fn for_each_type(&self, all: &mut dyn FnMut(&[TypeId])) {
        all(&[self.class, self.expected]);
        for finding in &self.findings {
            match finding {
                Finding::Inherits(types) | Finding::Curryings(types) => all(types),
                Finding::Does(holder) => all(&[*holder]),
                Finding::NotAmong { ancestors, roles } => {
                    [ancestors, roles].iter().for_each(|types| all(types))
                }
                Finding::Inner { check, .. } => check.for_each_type(all),
                _ => {}
            }
        }
    }
}
