//! Which types an event mentions.

use super::{Binding, EventKind, TypeId};

impl EventKind {
    pub(crate) fn for_each_type(&self, visit: &mut dyn FnMut(TypeId)) {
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
            Self::Composed { target, mro } => {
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
