//! What stopped the method, role or candidate that the asker expected?

use super::facts::{Facts, MOST_ITEMS};
use super::{Explanation, candidates, requirements};
use crate::prose::{declaration, quoted, rejection_reason};
use quadrinity_core::Span;
use quadrinity_core::trace::{DecisionKind, EventKind, MemberKind, MigrationResult, Search, TypeId};

/// A verdict, and the declaration that it is about.
type Reason = (String, Option<Span>);

pub fn explain(facts: Facts, expected: &str) -> Explanation {
    let name = quoted(expected);
    let mut why = Explanation::new(format!("Why not {name}?"), String::new(), None, facts.last_step());
    // `Swimmer.move` and `Swimmer::move` mean the method of that type.
    let owner = expected.rsplit_once('.').or(expected.rsplit_once("::")).map(|(owner, _)| owner);
    let named =
        |name: &str| facts.history.records.iter().map(|it| it.info.id).find(|&id| facts.name(id) == name);
    let wanted = named(expected).or_else(|| named(owner?));
    why.light(wanted.into_iter().flat_map(|wanted| facts.family(wanted)));
    let asked = facts.history.outcome.decisions.iter().rev().filter(|decision| decision.distance == Some(0));
    let mut subject = None;
    for decision in asked {
        let reason = match &decision.kind {
            DecisionKind::Dispatched { arguments, contenders, classes, .. } => {
                let winner = contenders.iter().find(|it| it.reason.is_none());
                let signature = expected
                    .split_once('(')
                    .map_or(expected, |(_, inner)| inner.trim_end_matches(')'))
                    .trim();
                let is_owner =
                    |origin: TypeId| wanted.is_some_and(|wanted| facts.family(origin).contains(&wanted));
                let meant = contenders.iter().find(|it| it.routine.parameters == signature).or_else(|| {
                    contenders.iter().find(|it| {
                        it.routine.origin.is_some_and(is_owner) || it.routine.parameters.contains(signature)
                    })
                });
                meant.map(|it| {
                    let standing = candidates::standing(facts, it, winner, arguments, classes);
                    (
                        format!(
                            "The candidate ({}) {standing}{}.",
                            quoted(&it.routine.parameters),
                            if it.reason.is_none() { ", and it is the one that ran" } else { "" }
                        ),
                        it.routine.span,
                    )
                })
            }
            DecisionKind::MethodSought(search) => wanted.map(|wanted| method(facts, search, wanted)),
            DecisionKind::TypeChecked { check, .. } => {
                subject.get_or_insert(check.class);
                None
            }
            DecisionKind::TypeShown { target, .. }
            | DecisionKind::AncestorSought { target, .. }
            | DecisionKind::RolesListed { target, .. } => {
                subject.get_or_insert(*target);
                None
            }
            _ => None,
        };
        if let Some((verdict, span)) = reason {
            (why.verdict, why.span, why.step) = (verdict, span, decision.step as usize);
            return why;
        }
    }
    why.light(subject);
    match (subject, wanted) {
        (Some(class), Some(wanted)) => membership(facts, &mut why, class, wanted),
        (_, None) => why.verdict = format!("This run has no type, role or candidate called {name}."),
        _ => why.verdict = format!("Nothing was chosen there, so nothing stopped {name}."),
    }
    why
}

fn method(facts: Facts, search: &Search, wanted: TypeId) -> Reason {
    let (owner, class, name) = (facts.name(wanted), facts.name(search.class), quoted(&search.name));
    let is_wanted = |id: TypeId| facts.family(id).contains(&wanted);
    if let Some(found) = search.found.as_ref().filter(|found| found.origin.is_some_and(is_wanted)) {
        return (
            format!("Nothing stopped it: {} is the one that was found.", facts.routine(found)),
            found.span,
        );
    }
    for table in &search.tables {
        let holder = facts.name(table.holder);
        if let Some(method) =
            table.method.as_ref().filter(|it| table.holder == wanted || it.origin.is_some_and(is_wanted))
        {
            let first = search
                .holder
                .filter(|_| method.kind != Some(MemberKind::Submethod))
                .map(|first| facts.name(first));
            let order = facts.order(&Vec::from_iter(search.tables.iter().map(|it| it.holder)));
            let text = match first {
                Some(first) => format!(
                    "{first} has '{name}' too, and comes before {holder} in the search order: {order}."
                ),
                None => {
                    format!("The '{name}' of {owner} is a submethod or private, and so is not inherited.")
                }
            };
            return (text, method.span);
        }
        let mut offered = facts
            .transfers(table.holder)
            .filter(|it| it.migration.member.name == search.name && is_wanted(it.migration.member.origin));
        if let Some(transfer) = offered.find(|it| it.migration.result != MigrationResult::Moved) {
            let fate = crate::prose::fate(facts.history, transfer);
            return (
                format!("The '{name}' of {owner} was never copied into {holder}: {fate}."),
                transfer.migration.member.span,
            );
        }
    }
    let is_related = search
        .tables
        .iter()
        .any(|table| table.holder == wanted || facts.chain(table.holder, wanted).is_some());
    let text = match is_related {
        true => format!("{owner} is part of {class}, but has no public method '{name}'."),
        false => format!("{class} neither inherits from {owner} nor does it, so {owner} was never asked."),
    };
    (text, facts.span(wanted))
}

fn membership(facts: Facts, why: &mut Explanation, class: TypeId, wanted: TypeId) {
    let (name, other) = (facts.name(class), facts.name(wanted));
    let mro = facts.mro(class).map_or_else(|| vec![class], <[_]>::to_vec);
    let rejection = facts.events().find_map(|(_, event)| match &event.kind {
        EventKind::CandidateSelected { consumer, rejected, .. } if mro.contains(consumer) => {
            rejected.iter().find(|it| it.candidate == wanted)
        }
        _ => None,
    });
    why.span = facts.span(class);
    why.verdict = match rejection {
        _ if mro.iter().any(|&it| it == wanted || facts.chain(it, wanted).is_some()) => {
            format!("Nothing stopped it: {other} is part of {name}.")
        }
        Some(rejection) => format!("The candidate {other} {}.", rejection_reason(rejection)),
        None if !facts.is_role(wanted) => {
            format!("{other} is not in the MRO of {name}: {}.", facts.order(&mro))
        }
        None => format!(
            "Neither {name}, its ancestors nor their roles name {other} with 'does'. Having its methods is not enough."
        ),
    };
    if facts.is_role(wanted) && !why.verdict.starts_with("Nothing") {
        let records = || mro.iter().filter_map(|&it| facts.record(it));
        let moved = records().flat_map(|it| &it.incoming).map(|transfer| &transfer.migration.member);
        let members: Vec<_> =
            records().flat_map(|it| &it.members).map(|&(_, member)| member).chain(moved).collect();
        for stub in requirements::required(facts, wanted).into_iter().take(MOST_ITEMS) {
            let state = if members.iter().any(|member| requirements::meets(facts, member, stub)) {
                "has"
            } else {
                "lacks"
            };
            why.say(
                stub.span,
                format!("Doing it takes '{}', which {name} {state}.", quoted(&declaration(stub))),
            );
        }
    }
}
