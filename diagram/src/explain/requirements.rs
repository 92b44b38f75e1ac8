//! What must a class provide to do this role?

use super::Explanation;
use super::facts::{Facts, MOST_ITEMS};
use super::identity::default_candidate;
use crate::prose::{declaration, quoted};
use crate::text::listed;
use crate::vocabulary::Relation;
use quadrinity_core::trace::{Member, MemberKind, TypeId};

pub fn explain(facts: Facts, role: TypeId) -> Explanation {
    let (name, required) = (facts.name(role), required(facts, role));
    let verdict = match required.len() {
        0 => format!("Nothing: {name} and the roles that it does leave no method to the class."),
        _ => format!(
            "It must have {}, as its own, from a parent or from another role.",
            listed(required.iter().map(|it| format!("'{}'", quoted(&it.name))))
        ),
    };
    let mut why = Explanation::new(
        format!("What must a class provide to do {name}?"),
        verdict,
        facts.span(role),
        facts.last_step(),
    );
    why.light(facts.family(role));
    for member in required.iter().take(4 * MOST_ITEMS) {
        why.say(
            member.span,
            format!("{} requires '{}'.", facts.history.name_of(member.origin), quoted(&declaration(member))),
        );
        why.light(facts.family(member.origin));
    }
    let candidates = facts.linking(Relation::CandidateOf, role);
    if let (true, Some(&meant)) = (candidates.len() > 1, candidates_of(facts, role).first()) {
        why.say(
            facts.span(meant),
            format!(
                "That is for the candidate {}. Each other has requirements of its own.",
                facts.name(meant)
            ),
        );
    }
    why
}

/// The stubs of a role and of the roles that it does, but for those that one of them fills in.
pub fn required<'a>(facts: Facts<'a>, role: TypeId) -> Vec<&'a Member> {
    let (mut candidates, mut next) = (candidates_of(facts, role), 0);
    while let Some(&candidate) = candidates.get(next) {
        for inner in
            facts.linked(candidate, Relation::Does).into_iter().flat_map(|inner| candidates_of(facts, inner))
        {
            candidates.extend((!candidates.contains(&inner)).then_some(inner));
        }
        next += 1;
    }
    let members: Vec<&Member> = candidates
        .iter()
        .filter_map(|&it| facts.record(it))
        .flat_map(|it| &it.members)
        .map(|&(_, member)| member)
        .collect();
    let is_met = |stub: &Member| members.iter().any(|member| meets(facts, member, stub));
    members.iter().copied().filter(|member| member.stub && !is_met(member)).collect()
}

pub fn meets(facts: Facts, member: &Member, stub: &Member) -> bool {
    match (member.kind, stub.kind) {
        _ if member.stub => false,
        (MemberKind::Attribute, MemberKind::Method) => {
            member.name.get(2..) == Some(&stub.name) && crate::prose::is_public(member, &facts.history.source)
        }
        (_, MemberKind::MultiMethod) => member.name == stub.name && member.detail == stub.detail,
        _ => {
            member.name == stub.name
                && (member.kind == MemberKind::PrivateMethod) == (stub.kind == MemberKind::PrivateMethod)
        }
    }
}

/// The declaration that composing `role` would use: one that has been chosen for it, or else the likeliest.
fn candidates_of(facts: Facts, role: TypeId) -> Vec<TypeId> {
    let mut made = facts
        .history
        .records
        .iter()
        .map(|record| record.info.id)
        .filter(|&id| id != role && facts.asked_for(id) == role);
    let chosen = made.next().and_then(|made| facts.linked(made, Relation::SpecializedFrom).pop());
    let group = facts.linked(role, Relation::CurriedFrom).pop();
    let mut all = facts.linking(Relation::CandidateOf, group.unwrap_or(role)).into_iter();
    let fitting = match group {
        Some(_) => all.find(|&it| facts.record(it).is_some_and(|it| it.info.signature.is_some())),
        None => default_candidate(facts, role).or(all.next()),
    };
    vec![chosen.or(fitting).unwrap_or(role)]
}
