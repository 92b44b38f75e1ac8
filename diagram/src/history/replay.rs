//! Reads the events once, in order.

use super::{History, Link, NAME_COLUMNS, Origin, Record, Transfer, Type};
use crate::text::shortened;
use crate::{Kind, Relation};
use quadrinity_core::Outcome;
use quadrinity_core::trace::{EventKind, MigrationResult, TypeInfo};
use std::collections::BTreeSet;

const NOT_YET: usize = usize::MAX;

impl<'a> History<'a> {
    pub fn replay(outcome: &'a Outcome, source: &str) -> Self {
        let source = outcome.all_text(source);
        let mut history = Self {
            outcome,
            records: outcome.types.iter().map(Record::new).collect(),
            links: Vec::new(),
            failed: None,
            line_starts: [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            source,
        };
        for (index, event) in outcome.events.iter().enumerate() {
            history.apply(index + 1, &event.kind);
        }
        for record in history.records.iter_mut().filter(|record| record.step == NOT_YET) {
            record.step = outcome.events.len();
        }
        let mut seen = BTreeSet::new();
        history.links.retain(|link| link.from != link.to && seen.insert((link.from, link.to, link.relation)));
        for (index, link) in history.links.iter().enumerate() {
            [link.from, link.to].into_iter().for_each(|end| history.records[end].links.push(index));
        }
        history
    }

    /// Gives up on an event that names a type which the trace does not describe.
    fn apply(&mut self, step: usize, event: &'a EventKind) -> Option<()> {
        let outcome = self.outcome;
        let find = |id| outcome.types.binary_search_by_key(id, |info| info.id).ok();
        match event {
            EventKind::GroupCreated { group: target, .. }
            | EventKind::TypeCreated { target, .. }
            | EventKind::CompositionStarted { target, .. } => self.mention(step, find(target)?),
            EventKind::CandidateAdded { group, candidate, .. } => {
                self.link(step, find(candidate)?, Relation::CandidateOf, find(group)?);
            }
            EventKind::Curried { role, currying, arguments, .. } => {
                let (role, currying) = (find(role)?, find(currying)?);
                self.records[currying].origin = Origin::Curried { role, arguments };
                self.link(step, currying, Relation::CurriedFrom, role);
                for argument in
                    arguments.iter().filter_map(|argument| find(argument.value.type_object.as_ref()?))
                {
                    if self[argument].is_background() {
                        self.link(step, currying, Relation::Given, argument);
                    }
                }
            }
            EventKind::RoleAdded { target, role, .. } => {
                self.link(step, find(target)?, Relation::Does, find(role)?)
            }
            EventKind::CandidateSelected { group, consumer, chosen, rejected, .. } => {
                let (group, consumer) = (find(group)?, find(consumer)?);
                for rejection in rejected {
                    self.records[find(&rejection.candidate)?].rejections.push((step, consumer, rejection));
                }
                // No event adds a built-in candidate to its group.
                self.link(step, find(chosen.as_ref()?)?, Relation::CandidateOf, group);
            }
            EventKind::Specialized { role, candidate, concretization, consumer, .. } => {
                let (role, candidate, concretization) =
                    (find(role)?, find(candidate)?, find(concretization)?);
                self.records[concretization].origin =
                    Origin::Specialized { candidate, consumer: find(consumer)? };
                self.link(step, concretization, Relation::SpecializedFrom, candidate);
                if self[role].kind == Kind::Currying {
                    self.link(step, concretization, Relation::ArgumentsFrom, role);
                }
            }
            EventKind::BodyRan { concretization, environment, .. } => {
                self.records[find(concretization.as_ref()?)?].environment = Some((step, environment));
            }
            EventKind::MemberAdded { target, member, .. } => {
                self.mention(step, find(target)?);
                self.records[find(target)?].members.push((step, member));
            }
            EventKind::ConcretizationAdded { target, concretization, .. } => {
                self.link(step, find(target)?, Relation::Composes, find(concretization)?);
            }
            EventKind::ConcretizationApplied { target, concretization, members, .. } => {
                let (target, concretization) = (find(target)?, find(concretization)?);
                for migration in members {
                    let transfer = Transfer { step, concretization, target, migration };
                    self.records[target].incoming.push(transfer);
                    self.records[concretization].outgoing.push(transfer);
                }
            }
            EventKind::ParentAdded { target, parent, .. } => {
                self.link(step, find(target)?, Relation::Is, find(parent)?)
            }
            EventKind::Composed { target, mro, extended } => {
                self.records[find(target)?].extended = extended;
                self.records[find(target)?].method_order = Some((step, mro));
                for pair in mro.windows(2) {
                    let (earlier, later) = (find(&pair[0])?, find(&pair[1])?);
                    if self[earlier].is_background() && self[later].is_background() {
                        self.link(step, earlier, Relation::SearchedBefore, later);
                    }
                }
            }
            EventKind::Punned { role, pun, .. } => {
                self.records[find(pun)?].origin = Origin::Punned { role: find(role)? };
                self.link(step, find(pun)?, Relation::PunOf, find(role)?);
            }
            EventKind::MixinCreated { base, mixin, .. } => {
                self.records[find(mixin)?].origin = Origin::Mixed { base: find(base)? };
                self.link(step, find(mixin)?, Relation::Is, find(base)?);
            }
            EventKind::Composalized { source, role, .. } => {
                self.records[find(role)?].origin = Origin::Composalized { source: find(source)? };
                self.link(step, find(role)?, Relation::MadeFrom, find(source)?);
            }
            EventKind::ArchetypeRefused { target, refused, needed, .. } => {
                self.link(step, find(target)?, Relation::Refused, find(refused)?);
                let link = self.links.last_mut()?;
                (link.failed_at, link.needed) = (Some(step), Some(*needed));
            }
            EventKind::Failed { target, .. } => self.fail(step, find(target.as_ref()?)?),
            _ => {}
        }
        Some(())
    }

    fn link(&mut self, step: usize, from: Type, relation: Relation, to: Type) {
        self.mention(step, from);
        self.mention(step, to);
        self.links.push(Link::new(step, from, relation, to));
    }

    /// A type appears when it is first mentioned, and so does all that it wraps.
    fn mention(&mut self, step: usize, subject: Type) {
        let mut pending = vec![subject];
        while let Some(from) = pending.pop() {
            if self[from].step != NOT_YET {
                continue;
            }
            self.records[from].step = step;
            let info = self[from].info;
            for (relation, inner) in [(Relation::Wraps, info.wraps), (Relation::Accepts, info.coerces_from)] {
                if let Some(to) = inner.and_then(|id| self.find(id)) {
                    self.links.push(Link::new(step, from, relation, to));
                    pending.push(to);
                }
            }
        }
    }

    /// Marks `target`, and its links to the concretizations whose members it could not take in.
    fn fail(&mut self, step: usize, target: Type) {
        self.mention(step, target);
        self.failed = Some(target);
        self.records[target].failed_at = Some(step);

        let problems = self.records[target].incoming.iter().filter(|transfer| {
            matches!(transfer.migration.result, MigrationResult::Clashed | MigrationResult::Missing)
        });
        let mut is_at_fault = vec![false; self.records.len()];
        problems.for_each(|transfer| is_at_fault[transfer.concretization] = true);
        for link in self.links.iter_mut().filter(|link| link.from == target && is_at_fault[link.to]) {
            link.failed_at = Some(step);
        }
    }
}

impl<'a> Record<'a> {
    fn new(info: &'a TypeInfo) -> Self {
        Self {
            info,
            kind: Kind::of(info.kind),
            name: shortened(&info.name, NAME_COLUMNS),
            step: NOT_YET,
            failed_at: None,
            origin: Origin::Declared,
            members: Vec::new(),
            incoming: Vec::new(),
            outgoing: Vec::new(),
            environment: None,
            method_order: None,
            extended: &[],
            rejections: Vec::new(),
            links: Vec::new(),
        }
    }
}
