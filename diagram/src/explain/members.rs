//! Why does this type have these members, or these roles?

use super::facts::{Facts, MOST_ITEMS};
use super::{Explanation, identity};
use crate::prose::{declaration, fate, is_arrival, is_public, quoted};
use crate::{Kind, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::{Decision, Member, MemberKind, TypeId};

/// Where the type's own attributes, or else its own methods, came from.
pub fn explain(facts: Facts, target: TypeId, span: Option<Span>, attributes: bool) -> Explanation {
    let (name, noun) = (facts.name(target), if attributes { "attributes" } else { "methods" });
    let answering = identity::default_candidate(facts, target);
    let verdict = match (facts.kind(target), answering) {
        _ if facts.is_builtin(target) => "They are built in.".into(),
        (Some(Kind::Group), Some(_)) => {
            "A group has no members: it answers with those of its candidate without parameters.".into()
        }
        (Some(Kind::Group), None) => {
            "A group has no members, and no candidate without parameters to answer for it.".into()
        }
        (Some(Kind::Candidate), _) => {
            "A candidate has only those that it declares. Its roles' arrive when it is specialized.".into()
        }
        _ => format!("{name} has those that it declares, and those that were copied in from its roles."),
    };
    let mut explanation =
        Explanation::new(format!("Why does {name} have these {noun}?"), verdict, span, facts.last_step());
    let holder = answering.unwrap_or(target);
    explanation.light([target, holder]);
    let wanted = |member: &Member| (member.kind == MemberKind::Attribute) == attributes;
    let declared = |member| quoted(&declaration(member));

    let own = facts.record(holder).into_iter().flat_map(|record| &record.members);
    for (_, member) in own.filter(|(_, member)| wanted(member)).take(MOST_ITEMS) {
        explanation
            .say(member.span, format!("{} has '{}' of its own.", facts.start(holder), declared(member)));
    }
    let offered = facts.record(holder).into_iter().flat_map(|record| &record.incoming);
    for transfer in offered.filter(|transfer| wanted(&transfer.migration.member)).take(MOST_ITEMS) {
        let (member, role) = (&transfer.migration.member, facts.name(facts.id(transfer.concretization)));
        explanation.light(facts.path(holder, member.origin));
        if !is_arrival(transfer) {
            explanation.say(
                member.span,
                format!(
                    "'{}' from {role} was not copied: {}.",
                    declared(member),
                    fate(facts.history, transfer)
                ),
            );
            continue;
        }
        let is_direct = facts.family(facts.id(transfer.concretization)).contains(&member.origin);
        let source = if is_direct { role } else { format!("{}, through {role},", facts.name(member.origin)) };
        explanation
            .say(member.span, format!("'{}' came from {source} when {name} was composed.", declared(member)));
        let mut written = facts.record(member.origin).into_iter().flat_map(|record| &record.members);
        if let Some((_, generic)) = written
            .find(|(_, it)| it.span == member.span && it.kind == member.kind && it.detail != member.detail)
        {
            let text =
                format!("The role declares it as '{}'. Specializing filled in the type.", declared(generic));
            explanation.say_at(1, member.span, text);
        }
    }
    let mut others = facts.linking(Relation::CandidateOf, target);
    others.retain(|&other| other != holder);
    for other in others.into_iter().take(MOST_ITEMS) {
        explanation.say(
            facts.span(other),
            format!("The candidate {} is not asked. Reach it with .^candidates.", facts.name(other)),
        );
    }
    let mut parents = facts.linked(holder, Relation::Is);
    parents.retain(|&parent| !facts.is_builtin(parent));
    if !parents.is_empty() && !facts.is_role(holder) {
        explanation
            .say(facts.span(holder), format!("Any others are inherited, through {}.", facts.names(&parents)));
    }
    explanation
}

/// What `.^roles` listed, and what its adverbs left out.
pub fn roles(
    facts: Facts,
    decision: &Decision,
    target: TypeId,
    [local, transitive]: [bool; 2],
    roles: &[TypeId],
) -> Explanation {
    let name = facts.name(target);
    let whose = if local {
        format!("that {name} itself names")
    } else {
        format!("that {name} and its ancestors name")
    };
    let depth =
        if transitive { "and those that these do in turn" } else { "but not those that these do in turn" };
    let found = if roles.is_empty() { "nothing".into() } else { facts.order(roles) };
    let title = format!("Why does .^roles on {name} list {found}?");
    let mut explanation = Explanation::of(decision, title, format!("It lists the roles {whose}, {depth}."));
    explanation.light([target]);

    let mro = facts.mro(target).unwrap_or_default();
    let mut pending: Vec<(TypeId, TypeId)> = mro.iter().rev().map(|&class| (class, class)).collect();
    let mut told = Vec::new();
    while let Some((class, outer)) = pending.pop().filter(|_| told.len() < MOST_ITEMS) {
        for inner in facts.linked(outer, Relation::Composes) {
            if told.contains(&(outer, inner)) {
                continue;
            }
            told.push((outer, inner));
            pending.push((class, inner));
            let holder = match () {
                _ if outer != class => format!("The role {}", facts.name(outer)),
                _ if class != target => format!("The ancestor {}", facts.name(class)),
                _ => name.clone(),
            };
            let ending = match () {
                _ if local && class != target => ", which :local leaves out",
                _ if !transitive && outer != class => ", which :!transitive leaves out",
                _ => "",
            };
            explanation.say(
                facts.span(facts.asked_for(outer)),
                format!("{holder} does {}{ending}.", facts.name(inner)),
            );
            if ending.is_empty() {
                explanation.light(facts.path(target, inner));
            }
        }
    }
    explanation
}

/// An attribute that is used where it is not declared.
pub fn undeclared(facts: Facts, decision: &Decision, package: TypeId, name: &str) -> Explanation {
    let (owner, shown) = (facts.name(package), quoted(name));
    let verdict = format!("An attribute can be named only inside what declares it, and {owner} does not.");
    let mut explanation = Explanation::of(decision, format!("Why can {owner} not use {shown}?"), verdict);
    explanation.light([package]);
    let declarers = facts.history.records.iter().filter(|record| record.kind != Kind::Concretization);
    let declarers = declarers.filter_map(|record| {
        Some((record.info.id, record.members.iter().find(|(_, member)| member.name == name)?.1))
    });
    let declarers: Vec<(TypeId, &Member)> = declarers.take(MOST_ITEMS).collect();
    for &(declarer, member) in &declarers {
        explanation.say(member.span, format!("{} declares {shown}.", facts.name(declarer)));
        explanation.light(facts.family(declarer));
    }
    if facts.is_role(package) && declarers.iter().any(|&(declarer, _)| facts.is_role(declarer)) {
        let text = format!(
            "{owner} is checked as soon as it is declared. The attributes of its roles arrive only later, when a class composes it."
        );
        explanation.say(facts.span(package), text);
    }
    let accessor = name.get(2..).unwrap_or(name);
    let advice = match declarers.len() {
        0 => format!("Declare it with 'has {shown}'."),
        _ if declarers.iter().any(|(_, member)| is_public(member, &facts.history.source)) => {
            format!("Call its accessor instead, as self.{}.", quoted(accessor))
        }
        _ => format!(
            "Make it public where it is declared, and call its accessor, as self.{}.",
            quoted(accessor)
        ),
    };
    explanation.say(decision.span, advice);
    explanation
}
