//! Fills each type's table in from the trace.

use super::{Holding, Table};
use crate::history::{History, Origin, Transfer, Type};
use crate::prose::declaration;
use crate::{Kind, Relation};
use quadrinity_core::trace::{Member, MigrationResult, TypeId};
use std::collections::{BTreeMap, BTreeSet};

/// Tells one declaration from all others, in whichever concretization it is.
type Identity<'a> = (TypeId, Option<u32>, &'a str);

fn identity(member: &Member) -> Identity<'_> {
    (member.origin, member.span.map(|span| span.start), &member.name)
}

struct Gatherer<'a> {
    history: &'a History<'a>,
    /// For a concretization and a member that it passes on, the inner concretization that gave it.
    givers: BTreeMap<(Type, Identity<'a>), Type>,
    /// For each concretization, the currying or else the candidate that it was made from.
    asked: Vec<Type>,
}

/// One for each type. Those of concretizations are empty.
pub fn tables(history: &History) -> Vec<Table> {
    let mut gatherer = Gatherer { history, givers: BTreeMap::new(), asked: Vec::new() };
    for (subject, record) in history.records.iter().enumerate() {
        let Origin::Specialized { candidate, .. } = record.origin else {
            gatherer.asked.push(subject);
            continue;
        };
        let currying = history.links_from(subject, Relation::ArgumentsFrom).next();
        gatherer.asked.push(currying.map_or(candidate, |link| link.to));
        for transfer in record.incoming.iter().filter(|transfer| is_passed_on(transfer)) {
            gatherer.givers.insert((subject, identity(&transfer.migration.member)), transfer.concretization);
        }
    }
    (0..history.records.len()).map(|subject| gatherer.table(subject)).collect()
}

/// Whether a role that was offered the member offers it in turn.
fn is_passed_on(transfer: &Transfer) -> bool {
    matches!(transfer.migration.result, MigrationResult::Moved | MigrationResult::Missing)
}

impl Gatherer<'_> {
    fn table(&self, subject: Type) -> Table {
        let (history, record) = (self.history, &self.history[subject]);
        if record.kind == Kind::Concretization {
            return Table::default();
        }
        let mut holdings = Vec::new();
        for &(step, member) in &record.members {
            holdings.push(match history.attribute_from_role(subject, member) {
                Some(transfer) => {
                    let attribute = self.offered(transfer, &[]);
                    Holding { via: attribute.via, ..self.holding(member, attribute.declarer, step) }
                }
                None => self.holding(member, subject, step),
            });
        }
        // Each role that took members in, with the roles between it and the class.
        let (mut pending, mut seen) = (vec![(subject, Vec::new())], BTreeSet::new());
        while let Some((target, outer)) = pending.pop() {
            for transfer in &history[target].incoming {
                if target == subject || !is_passed_on(transfer) {
                    holdings.push(self.offered(transfer, &outer));
                }
            }
            // A role whose own roles all clash passes nothing on, so the transfers would not lead to it.
            for inner in history.links_from(target, Relation::Composes).map(|link| link.to) {
                if seen.insert(inner) && !history[inner].incoming.is_empty() {
                    pending.push((inner, [&[self.asked[inner]], &outer[..]].concat()));
                }
            }
        }
        let (composed_at, order) = record.method_order.unwrap_or_default();
        let order = order.iter().filter_map(|&id| history.find(id)).collect();
        let extended = record
            .extended
            .iter()
            .filter_map(|it| Some((it.name.clone(), history.find(it.ancestor)?)))
            .collect();
        Table { order, extended, composed_at, is_builtin: record.is_background(), holdings }
    }

    fn holding(&self, member: &Member, declarer: Type, step: usize) -> Holding {
        Holding {
            kind: member.kind,
            name: member.name.clone(),
            code: declaration(member),
            declarer,
            span: member.span,
            line: member.span.map(|span| self.history.line_of(span)),
            step,
            via: Vec::new(),
            result: MigrationResult::Moved,
            other: None,
        }
    }

    fn offered(&self, transfer: &Transfer, outer: &[Type]) -> Holding {
        let (migration, member) = (transfer.migration, &transfer.migration.member);
        let giver = |&inner: &Type| self.givers.get(&(inner, identity(member))).copied();
        let inward = std::iter::successors(Some(transfer.concretization), giver).take(self.asked.len());
        let mut via: Vec<Type> = inward.map(|concretization| self.asked[concretization]).collect();
        via.reverse();
        via.extend(outer);
        // The members of a role that an enum made are declared in no role, so the one that brings them is named.
        let origin = self.history.find(member.origin);
        let declarer =
            origin.filter(|&origin| self.history[origin].kind == Kind::Candidate).unwrap_or(via[0]);
        let other = migration.other.as_ref().and_then(|it| Some((self.history.find(it.origin)?, it.span)));
        Holding { via, result: migration.result, other, ..self.holding(member, declarer, transfer.step) }
    }
}
