//! The classes and roles that a trace shows being declared, before anything is composed into them.

use crate::prose::is_public;
use quadrinity_core::trace::{EventKind, Member, MemberKind, TypeId, TypeInfo, TypeKind};
use quadrinity_core::{Outcome, Span, Status};
use std::collections::{BTreeMap, BTreeSet};

/// Identifies a declaration across runs, whose type ids differ.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub offset: u32,
    pub name: String,
    pub is_pun: bool,
}

#[derive(Clone)]
pub struct Declaration {
    pub key: Key,
    pub is_role: bool,
    pub is_parametric: bool,
    /// Set unless its metaclass is the built-in one.
    pub how: Option<String>,
    pub parents: Vec<Link>,
    pub roles: Vec<Link>,
    /// Where each `is` and `does` is written.
    pub link_spans: Vec<Span>,
    pub members: Vec<Member>,
    /// The attributes that ask for an accessor.
    pub public: BTreeSet<String>,
    /// Why Raku could not compose it.
    pub refusal: Option<String>,
}

#[derive(Clone)]
pub enum Link {
    Declared(Key),
    /// The name of something other than the program's own classes and roles.
    Foreign(String),
}

/// Unless the run read the `whole` source, a declaration that it did not finish is left out.
pub fn collect(outcome: &Outcome, source: &str, whole: bool) -> Vec<Declaration> {
    let index = Index::new(outcome);
    let mut found: BTreeMap<TypeId, Declaration> = BTreeMap::new();
    let (mut started, mut finished) = (BTreeSet::new(), BTreeSet::new());
    for event in &outcome.events {
        match &event.kind {
            EventKind::TypeCreated { target, .. } => {
                found.extend(index.declaration(*target).map(|it| (*target, it)))
            }
            EventKind::MixinCreated { mixin, .. } => drop(found.remove(mixin)),
            // Composing adds `Any`, and the parents that roles bring.
            EventKind::ParentAdded { .. } if index.is_during_composition(event.within) => {}
            EventKind::ParentAdded { target, parent: other, .. }
            | EventKind::RoleAdded { target, role: other, .. } => {
                let Some(it) = found.get_mut(target) else { continue };
                let is_parent = matches!(event.kind, EventKind::ParentAdded { .. });
                if is_parent { &mut it.parents } else { &mut it.roles }.push(index.link(*other));
                it.link_spans.extend(event.span);
            }
            EventKind::MemberAdded { target, member, .. } if member.kind != MemberKind::Accessor => {
                let Some(it) = found.get_mut(target) else { continue };
                it.public.extend(is_public(member, source).then(|| member.name.clone()));
                it.members.push(member.clone());
            }
            EventKind::CompositionStarted { target, .. } => drop(started.insert(*target)),
            EventKind::Composed { target, .. } | EventKind::CandidateAdded { candidate: target, .. } => {
                finished.insert(*target);
            }
            EventKind::Failed { diagnostic, target: Some(target), .. }
                if !whole && outcome.status == Status::Failed && started.contains(target) =>
            {
                let Some(it) = found.get_mut(target).filter(|it| !it.key.is_pun) else { continue };
                if finished.insert(*target) {
                    it.refusal = outcome.diagnostics.get(*diagnostic as usize).map(|it| it.message.clone());
                }
            }
            _ => {}
        }
    }
    found.into_iter().filter(|(id, _)| whole || finished.contains(id)).map(|(_, it)| it).collect()
}

/// What the whole trace says of each type.
struct Index<'run> {
    outcome: &'run Outcome,
    /// The candidate that a group or a currying was first specialized to.
    chosen: BTreeMap<TypeId, TypeId>,
    /// A group's first candidate, or a currying's group.
    fallback: BTreeMap<TypeId, TypeId>,
    puns: BTreeMap<TypeId, TypeId>,
}

impl<'run> Index<'run> {
    fn new(outcome: &'run Outcome) -> Self {
        let [mut chosen, mut fallback, mut puns] = [const { BTreeMap::new() }; 3];
        for event in outcome.events.iter().rev() {
            match event.kind {
                EventKind::Specialized { role, candidate, .. } => chosen.insert(role, candidate),
                EventKind::CandidateAdded { group, candidate, .. } => fallback.insert(group, candidate),
                EventKind::Curried { role, currying, .. } => fallback.insert(currying, role),
                EventKind::Punned { role, pun, .. } => puns.insert(pun, role),
                _ => None,
            };
        }
        Self { outcome, chosen, fallback, puns }
    }

    fn info(&self, id: TypeId) -> Option<&'run TypeInfo> {
        let types = &self.outcome.types;
        types.binary_search_by_key(&id, |it| it.id).ok().map(|at| &types[at])
    }

    fn is_during_composition(&self, within: Option<u32>) -> bool {
        let enclosing = within.and_then(|index| self.outcome.events.get(index as usize));
        enclosing.is_some_and(|event| !matches!(event.kind, EventKind::Punned { .. }))
    }

    fn candidate(&self, role: TypeId) -> TypeId {
        let step = |id| self.chosen.get(&id).or(self.fallback.get(&id)).copied().unwrap_or(id);
        step(step(role))
    }

    fn key(&self, id: TypeId) -> Option<Key> {
        let source = self.puns.get(&id).copied();
        let info = self.info(self.candidate(source.unwrap_or(id)))?;
        let is_own = !info.builtin && matches!(info.kind, TypeKind::Class | TypeKind::Candidate);
        let offset = info.span.map_or(0, |span| span.start);
        is_own.then(|| Key { offset, name: info.name.clone(), is_pun: source.is_some() })
    }

    fn link(&self, id: TypeId) -> Link {
        let name = || self.info(id).map_or_else(String::new, |it| it.name.clone());
        self.key(id).map_or_else(|| Link::Foreign(name()), Link::Declared)
    }

    fn declaration(&self, id: TypeId) -> Option<Declaration> {
        let info = self.info(id)?;
        Some(Declaration {
            key: self.key(id)?,
            is_role: info.kind == TypeKind::Candidate,
            is_parametric: info.signature.is_some(),
            how: Some(info.how.clone())
                .filter(|how| !how.starts_with("Perl6::Metamodel::") || how.contains('+')),
            parents: vec![],
            roles: vec![],
            link_spans: vec![],
            members: vec![],
            public: BTreeSet::new(),
            refusal: None,
        })
    }
}
