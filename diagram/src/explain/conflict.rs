//! Why is this a conflict, or a missing method?

use super::Explanation;
use super::facts::{Facts, MOST_ITEMS};
use crate::history::Transfer;
use crate::prose::{declaration, is_problem, quoted};
use crate::text::listed;
use quadrinity_core::Diagnostic;
use quadrinity_core::trace::{Member, MemberKind, MigrationResult, TypeId};

/// The problems that `failures` report. Not every clash inside a role is one, since a class may settle it.
pub fn behind(facts: Facts, class: TypeId, failures: &[Diagnostic]) -> Vec<Explanation> {
    let places = || failures.iter().flat_map(|failure| &failure.related).map(|label| Some(label.span));
    explain_each(facts, class, |transfer| places().any(|span| span == transfer.migration.member.span))
}

/// The problems that `class` had with the roles that it names.
pub fn of_class(facts: Facts, class: TypeId) -> Vec<Explanation> {
    explain_each(facts, class, |transfer| facts.id(transfer.target) == class)
}

fn explain_each(facts: Facts, class: TypeId, counts: impl Fn(&Transfer) -> bool) -> Vec<Explanation> {
    let subject = |transfer: &Transfer<'_>| {
        let Member { kind, name, detail, .. } = &transfer.migration.member;
        let is_missing = transfer.migration.result == MigrationResult::Missing;
        let signature = (*kind == MemberKind::MultiMethod && is_missing).then(|| detail.clone());
        (is_missing, *kind == MemberKind::PrivateMethod, name.clone(), signature)
    };
    let mut problems: Vec<Vec<&Transfer>> = Vec::new();
    for transfer in facts.transfers(class).filter(|it| is_problem(facts.history, it) && counts(it)) {
        match problems.iter().position(|problem| subject(problem[0]) == subject(transfer)) {
            Some(known) => problems[known].push(transfer),
            None if problems.len() < 4 * MOST_ITEMS => problems.push(vec![transfer]),
            None => {}
        }
    }
    let explain = |transfers: &Vec<&Transfer>| {
        let mut explanation = match transfers[0].migration.result {
            MigrationResult::Missing => missing(facts, class, transfers),
            _ => clash(facts, class, transfers),
        };
        for transfer in transfers.iter().take(MOST_ITEMS) {
            let members = [Some(&transfer.migration.member), transfer.migration.other.as_ref()];
            explanation
                .light(members.into_iter().flatten().flat_map(|member| facts.path(class, member.origin)));
        }
        explanation
    };
    problems.iter().map(explain).collect()
}

fn begin(
    facts: Facts,
    class: TypeId,
    transfers: &[&Transfer],
    title: String,
    verdict: String,
) -> Explanation {
    let applied = transfers.iter().map(|transfer| transfer.step).max().unwrap_or(0);
    let failed = facts.record(class).and_then(|record| record.failed_at);
    Explanation::new(title, verdict, facts.span(class), failed.unwrap_or(applied))
}

fn clash(facts: Facts, class: TypeId, transfers: &[&Transfer]) -> Explanation {
    let mut members: Vec<&Member> = Vec::new();
    for migration in transfers.iter().map(|transfer| transfer.migration).take(MOST_ITEMS) {
        for member in [Some(&migration.member), migration.other.as_ref()].into_iter().flatten() {
            members.extend((!members.contains(&member)).then_some(member));
        }
    }
    members.sort_by_key(|member| member.span.map(|span| span.start));
    let (first, owner) = (members[0], facts.name(class));
    let (name, role) = (quoted(&first.name), facts.history.name_of(first.origin));
    let is_one_role = members.iter().all(|member| member.origin == first.origin);
    let sources = match is_one_role {
        true => format!("{role} is composed more than once, and each concretization brings its own '{name}'"),
        false => {
            let names = members.iter().map(|member| facts.history.name_of(member.origin).to_owned());
            format!("{} each have '{name}'", listed(names))
        }
    };
    let ending = match first.kind {
        MemberKind::Attribute => "an attribute cannot be overridden".into(),
        _ => format!("{owner} has none of its own to settle it"),
    };
    let title = format!("Why is '{name}' a conflict in {owner}?");
    let mut explanation = begin(facts, class, transfers, title, format!("{sources}, and {ending}."));
    for member in &members {
        let text =
            format!("{} declares '{}'.", facts.history.name_of(member.origin), quoted(&declaration(member)));
        explanation.say(member.span, text);
    }

    let span = facts.span(class);
    if first.kind == MemberKind::Attribute {
        explanation.say(None, "Rename one, or move the attribute to a single role that the others do.");
        return explanation;
    }
    explanation.say(None, "Roles are merged as equals, so the order of 'does' picks no winner.");
    if accessor(facts, class, &first.name) {
        explanation.say(span, format!("{owner}'s accessor does not count, because conflicts are looked for before accessors are made."));
    }
    let advice = match first.kind {
        MemberKind::Method if !is_one_role => format!(
            "Give {owner} its own method '{name}'. That can call a role's, as in self.{role}::{name}."
        ),
        MemberKind::MultiMethod => format!("Give {owner} its own candidate with the same signature."),
        _ => format!("Give {owner} its own '{name}' of the same kind."),
    };
    explanation.say(span, advice);
    explanation.say(None, "Or rename one of them, or compose only one of the roles.");
    explanation
}

fn own_members<'a>(facts: Facts<'a>, class: TypeId, name: &'a str) -> impl Iterator<Item = &'a Member> {
    let members = facts.record(class).into_iter().flat_map(|record| &record.members);
    members.map(|&(_, member)| member).filter(move |member| member.name == name)
}

fn accessor(facts: Facts, class: TypeId, name: &str) -> bool {
    own_members(facts, class, name).any(|member| member.kind == MemberKind::Accessor)
}

fn missing(facts: Facts, class: TypeId, transfers: &[&Transfer]) -> Explanation {
    let required = &transfers[0].migration.member;
    let (owner, name) = (facts.name(class), quoted(&required.name));
    let (role, is_multi) = (facts.history.name_of(required.origin), required.kind == MemberKind::MultiMethod);
    let verdict = match is_multi {
        true => format!(
            "{role} requires a candidate with the signature ({}), and {owner} has none.",
            quoted(&required.detail)
        ),
        false => {
            format!("{role} requires it, and neither {owner}, its parents nor its other roles provide it.")
        }
    };
    let mut explanation =
        begin(facts, class, transfers, format!("Why is '{name}' missing from {owner}?"), verdict);
    for member in transfers.iter().take(MOST_ITEMS).map(|transfer| &transfer.migration.member) {
        let role = facts.history.name_of(member.origin);
        explanation.say(
            member.span,
            format!("{role} declares '{}'. A stub in a role is a requirement.", quoted(&declaration(member))),
        );
    }
    for near in own_members(facts, class, &required.name).take(MOST_ITEMS) {
        let text = format!("{owner}'s '{}' has the name, but does not meet it.", quoted(&declaration(near)));
        explanation.say(near.span, text);
    }
    let advice = match is_multi {
        true => format!(
            "A multi stub asks for its very signature. Add that candidate to {owner}, or drop 'multi' from the stub to ask only for the name."
        ),
        false => format!(
            "Give {owner} a method or a public attribute '{name}', or a parent or another role that has one."
        ),
    };
    explanation.say(facts.span(class), advice);
    explanation
}
