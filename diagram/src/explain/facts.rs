//! Looks up, and puts into words, what the trace says of a type.

use crate::history::{History, Origin, Record, Transfer, Type};
use crate::prose::{described, quoted, starting};
use crate::text::listed;
use crate::{Kind, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::{Event, EventKind, MemberKind, Routine, Shown, TypeId};

/// The most entries of an order that a sentence spells out.
const MOST_IN_ORDER: usize = 12;

/// The most sentences that one list of reasons takes.
pub const MOST_ITEMS: usize = 16;

/// A [`History`], by the ids that decisions use.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub history: &'a History<'a>,
}

impl<'a> Facts<'a> {
    pub fn record(self, id: TypeId) -> Option<&'a Record<'a>> {
        self.history.find(id).map(|found| &self.history[found])
    }

    pub fn id(self, subject: Type) -> TypeId {
        self.history[subject].info.id
    }

    pub fn kind(self, id: TypeId) -> Option<Kind> {
        self.record(id).map(|record| record.kind)
    }

    pub fn origin(self, id: TypeId) -> Origin<'a> {
        self.record(id).map_or(Origin::Declared, |record| record.origin)
    }

    pub fn span(self, id: TypeId) -> Option<Span> {
        self.record(id)?.info.span
    }

    /// Only a class that was composed during the run has one.
    pub fn mro(self, id: TypeId) -> Option<&'a [TypeId]> {
        Some(self.record(id)?.method_order?.1)
    }

    pub fn is_builtin(self, id: TypeId) -> bool {
        self.record(id).is_some_and(|record| record.is_background())
    }

    pub fn is_role(self, id: TypeId) -> bool {
        matches!(self.kind(id), Some(Kind::Group | Kind::Candidate | Kind::Currying | Kind::Concretization))
    }

    fn phrase(self, id: TypeId, words: impl Fn(&History, Type) -> String) -> String {
        self.history.find(id).map_or_else(|| "an unknown type".into(), |found| words(self.history, found))
    }

    /// As a program would write it. A concretization goes by what was asked for, such as `R[Int]`.
    pub fn name(self, id: TypeId) -> String {
        self.phrase(self.asked_for(id), |history, found| history.title(found))
    }

    /// As in "class C" or "the currying R\[Int]".
    pub fn the(self, id: TypeId) -> String {
        self.phrase(id, described)
    }

    /// [`Facts::the`], to start a sentence.
    pub fn start(self, id: TypeId) -> String {
        self.phrase(id, starting)
    }

    /// [`Facts::name`], to start a sentence. A pun is told from its role.
    pub fn subject(self, id: TypeId) -> String {
        if let Origin::Punned { .. } = self.origin(id) { self.start(id) } else { self.name(id) }
    }

    pub fn names(self, ids: &[TypeId]) -> String {
        listed(ids.iter().map(|&id| self.name(id)))
    }

    /// As in "C, B, Any, Mu".
    pub fn order(self, ids: &[TypeId]) -> String {
        let names: Vec<String> = ids.iter().take(MOST_IN_ORDER).map(|&id| self.name(id)).collect();
        match ids.len().saturating_sub(MOST_IN_ORDER) {
            0 => names.join(", "),
            rest => format!("{} and {rest} more", names.join(", ")),
        }
    }

    /// A value, or for a role's type object the name that shows its arguments.
    pub fn value(self, value: &Shown) -> String {
        let known = value.type_object.filter(|&id| self.record(id).is_some());
        known.map_or_else(|| quoted(&value.text), |id| self.name(id))
    }

    /// As in "Dog's method 'speak'", or "the sub 'feed'".
    pub fn routine(self, routine: &Routine) -> String {
        let mut name = quoted(&routine.name);
        if !routine.parameters.is_empty() && !routine.builtin {
            name += &format!("({})", quoted(&routine.parameters));
        }
        let kind = match routine.kind {
            _ if routine.name.is_empty() => return "an anonymous routine".into(),
            None => return format!("the sub '{name}'"),
            Some(MemberKind::MultiMethod) if !routine.builtin => "multi method",
            Some(MemberKind::Submethod) => "submethod",
            Some(MemberKind::Accessor) => "accessor",
            Some(_) => "method",
        };
        match routine.origin {
            Some(origin) => format!("{}'s {kind} '{name}'", self.history.name_of(origin)),
            None => format!("the {kind} '{name}'"),
        }
    }

    /// The events, each with the step that it leads to.
    pub fn events(self) -> impl DoubleEndedIterator<Item = (usize, &'a Event)> {
        self.history.outcome.events.iter().enumerate().map(|(index, event)| (index + 1, event))
    }

    pub fn last_step(self) -> usize {
        self.history.outcome.events.len()
    }

    /// The group or currying that a concretization was made for. Any other type stands for itself.
    pub fn asked_for(self, id: TypeId) -> TypeId {
        let step = self.record(id).filter(|it| it.kind == Kind::Concretization).map(|it| it.step);
        match step.and_then(|step| self.history.outcome.events.get(step.checked_sub(1)?)).map(|it| &it.kind) {
            Some(&EventKind::Specialized { role, .. }) => role,
            _ => id,
        }
    }

    /// What `from` has `relation` to, in order.
    pub fn linked(self, from: TypeId, relation: Relation) -> Vec<TypeId> {
        let links = self.history.links.iter().filter(|link| link.relation == relation);
        links.filter(|link| self.id(link.from) == from).map(|link| self.id(link.to)).collect()
    }

    /// What has `relation` to `to`, in order.
    pub fn linking(self, relation: Relation, to: TypeId) -> Vec<TypeId> {
        let links = self.history.links.iter().filter(|link| link.relation == relation);
        links.filter(|link| self.id(link.to) == to).map(|link| self.id(link.from)).collect()
    }

    /// The class that a concretization was made for. Any other type stands for itself.
    pub fn consumer(self, id: TypeId) -> TypeId {
        if let Origin::Specialized { consumer, .. } = self.origin(id) { self.id(consumer) } else { id }
    }

    /// What became of each member of the roles of `class`, at any depth.
    pub fn transfers(self, class: TypeId) -> impl Iterator<Item = &'a Transfer<'a>> {
        let records = self.history.records.iter();
        records
            .filter(move |record| self.consumer(record.info.id) == class)
            .flat_map(|record| &record.incoming)
    }

    /// The concretization of `class` that a member of the candidate `origin` was first copied into.
    pub fn concretization_of(self, class: TypeId, origin: TypeId) -> Option<TypeId> {
        let mut made = self.linking(Relation::SpecializedFrom, origin);
        made.retain(|&each| self.consumer(each) == class);
        if let [only] = made[..] { Some(only) } else { None }
    }

    /// The shortest chain of concretizations from `class` to one of `role`, without `class` itself.
    pub fn chain(self, class: TypeId, role: TypeId) -> Option<Vec<TypeId>> {
        let (mut reached, mut next) = (vec![(class, 0)], 0);
        while let Some(&(current, _)) = reached.get(next).filter(|_| next < 200) {
            if next > 0 && self.family(current).contains(&role) {
                let back =
                    std::iter::successors(Some(next), |&index| Some(reached[index].1).filter(|&it| it > 0));
                let mut chain: Vec<TypeId> = back.map(|index| reached[index].0).collect();
                chain.reverse();
                return Some(chain);
            }
            for inner in self.linked(current, Relation::Composes) {
                if reached.iter().all(|&(seen, _)| seen != inner) {
                    reached.push((inner, next));
                }
            }
            next += 1;
        }
        None
    }

    /// A role object, and those that it was made from: its currying, its candidate and its group.
    pub fn family(self, role: TypeId) -> Vec<TypeId> {
        let mut family = vec![role, self.asked_for(role)];
        family.extend(self.linked(role, Relation::SpecializedFrom));
        for index in 0..family.len() {
            family.extend(self.linked(family[index], Relation::CandidateOf));
            family.extend(self.linked(family[index], Relation::CurriedFrom));
        }
        family
    }

    /// Every type on a way from `from` to `to`, both included, with the roles that those were made from.
    pub fn path(self, from: TypeId, to: TypeId) -> Vec<TypeId> {
        let count = self.history.records.len();
        let reach = |start: TypeId, forward: bool| {
            let mut onward: Vec<Vec<Type>> = vec![Vec::new(); count];
            for link in self.history.links.iter().filter(|link| link.relation != Relation::Given) {
                let (near, far) = if forward { (link.from, link.to) } else { (link.to, link.from) };
                onward[near].push(far);
            }
            let (mut is_reached, mut pending) =
                (vec![false; count], Vec::from_iter(self.history.find(start)));
            while let Some(next) = pending.pop() {
                is_reached[next] = true;
                pending.append(&mut onward[next]);
            }
            is_reached
        };
        let (is_ahead, is_behind) = (reach(from, true), reach(to, false));
        let between = (0..count).filter(|&each| is_ahead[each] && is_behind[each]).take(4 * MOST_ITEMS);
        let between = [from, to].into_iter().chain(between.map(|each| self.id(each)));
        between.flat_map(|each| self.family(each)).collect()
    }
}

/// Starts a sentence with `phrase`, if its first word is ours and not one of the program's names.
pub fn opening(mut phrase: String) -> String {
    if ["the ", "an ", "a "].iter().any(|word| phrase.starts_with(word)) {
        phrase[..1].make_ascii_uppercase();
    }
    phrase
}

/// The word that agrees with `count` things.
pub fn agreeing(count: usize, singular: &'static str, plural: &'static str) -> &'static str {
    if count == 1 { singular } else { plural }
}
