//! One plain sentence for each event.

use super::{as_sentence, described, informative, member_word, quoted, rejection_reason, starting};
use crate::Kind;
use crate::history::{History, Origin, Type, argument};
use crate::text::listed;
use quadrinity_core::trace::{
    Archetype, Binding, EventKind, Member, MemberKind, Migration, MigrationResult, Rejection, TypeId,
};
use quadrinity_core::{Diagnostic, DiagnosticKind};

const MOST_ANCESTORS: usize = 6;

pub fn sentence(history: &History, event: &EventKind) -> String {
    known_sentence(history, event)
        .unwrap_or_else(|| "The metamodel made a decision that is not described here.".into())
}

fn known_sentence(history: &History, event: &EventKind) -> Option<String> {
    let find = |id: &TypeId| history.find(*id);
    let name = |id: &TypeId| history.name_of(*id);
    let the = |id| find(id).map(|found| described(history, found));
    let start = |id| find(id).map(|found| starting(history, found));
    Some(match event {
        EventKind::GroupCreated { group, .. } => {
            format!(
                "The first role named {} makes a group, which will hold every role of that name.",
                name(group)
            )
        }
        EventKind::TypeCreated { target, .. } => created(history, find(target)?),
        EventKind::MemberAdded { target, member, .. } => member_added(history, find(target)?, member),
        EventKind::CandidateAdded { group, candidate, .. } => {
            format!("{} is complete, and joins {}.", start(candidate)?, the(group)?)
        }
        EventKind::Curried { role, currying, reused: true, .. } => {
            format!("{} has had these arguments before, so {} is used again.", start(role)?, the(currying)?)
        }
        EventKind::Curried { role, currying, arguments, .. } => {
            let is_generic = history[find(currying)?].info.archetypes.contains(&Archetype::Generic);
            let ending =
                if is_generic { "which stays generic for now" } else { "but no candidate is chosen yet" };
            format!(
                "Giving {} {} makes {}, {ending}.",
                name(role),
                arguments_given(arguments),
                the(currying)?
            )
        }
        EventKind::RoleAdded { target, role, .. } => {
            format!("{} notes that it does {}, to be composed later.", start(target)?, the(role)?)
        }
        EventKind::CompositionStarted { target, .. } => format!("{} starts to compose.", start(target)?),
        EventKind::CandidateSelected { group, arguments, chosen, rejected, .. } => {
            selected(history, find(group)?, arguments, chosen.as_ref().and_then(find), rejected)
        }
        EventKind::Specialized { candidate, consumer, .. } => {
            format!(
                "{} is specialized for {}, starting from an empty concretization.",
                start(candidate)?,
                the(consumer)?
            )
        }
        EventKind::BodyRan { candidate, concretization: None, .. } => {
            format!("The body of {} runs, only to answer a type check.", the(candidate)?)
        }
        EventKind::BodyRan { candidate, environment, .. } => {
            let entries = informative(environment)
                .map(|(name, value)| format!("{} is {}", quoted(name), quoted(value)));
            let entries = listed(entries);
            let ending = if entries.is_empty() { entries } else { format!(", in which {entries}") };
            format!(
                "The body of {} runs and yields a type environment{ending}.",
                history.title(find(candidate)?)
            )
        }
        EventKind::ConcretizationAdded { target, concretization, .. } => {
            format!("The finished concretization of {} is added to {}.", name(concretization), the(target)?)
        }
        EventKind::ConcretizationApplied { target, concretization, members, .. } => {
            let outcome = migrations(history, find(target)?, members);
            format!(
                "The concretization of {} is applied to {}: {outcome}.",
                name(concretization),
                the(target)?
            )
        }
        EventKind::ParentAdded { target, parent, .. } => {
            format!("{} inherits from {}.", start(target)?, the(parent)?)
        }
        EventKind::Composed { target, mro, .. } => {
            let order = mro.iter().take(MOST_ANCESTORS).map(name).collect::<Vec<_>>().join(", then ");
            let rest = if mro.len() > MOST_ANCESTORS { ", and so on" } else { "" };
            format!("{} is ready, and looks for methods in {order}{rest}.", start(target)?)
        }
        EventKind::Punned { role, .. } => {
            format!(
                "The role {} is used as a class, so a class of the same name, its pun, stands in for it.",
                name(role)
            )
        }
        EventKind::MixinCreated { base, mixin, roles, .. } => {
            let roles = listed(roles.iter().map(|role| name(role).to_owned()));
            format!("Mixing {roles} into {} makes the subclass {}.", name(base), name(mixin))
        }
        EventKind::Composalized { source, .. } => {
            format!("{} is not a role, so it makes one to be composed in its place.", start(source)?)
        }
        EventKind::ArchetypeRefused { target, refused, needed, .. } => {
            let is_parent = matches!(needed, Archetype::Inheritable | Archetype::Inheritalizable);
            let verb = if is_parent { "inherit from" } else { "compose" };
            format!("{} cannot {verb} {}, which is not {}.", start(target)?, the(refused)?, needed.name())
        }
        EventKind::Failed { diagnostic, .. } => {
            failed(history.outcome.diagnostics.get(*diagnostic as usize)?)
        }
        EventKind::TraceFull => "The trace is full, so later decisions are not recorded.".to_owned(),
        _ => return None,
    })
}

fn created(history: &History, subject: Type) -> String {
    let record = &history[subject];
    let (start, title) = (starting(history, subject), history.title(subject));
    let wrapped = record.info.wraps.map(|id| history.name_of(id));
    match (record.kind, record.origin, wrapped) {
        (_, Origin::Punned { .. }, _) => format!("A class is created to stand in for the role {title}."),
        (Kind::Candidate, Origin::Declared, _) => {
            format!("The declaration of role {title} makes a candidate, with no members yet.")
        }
        (Kind::Class | Kind::Candidate, ..) => format!("{start} is created, with no members yet."),
        (Kind::Generic, ..) => format!("{start} is created, as a placeholder for a type that comes later."),
        (_, _, Some(wrapped)) => format!("{start} is created, as a wrapper around {wrapped}."),
        _ => format!("{start} is created."),
    }
}

fn member_added(history: &History, target: Type, member: &Member) -> String {
    let is_typed = member.kind == MemberKind::Attribute && !member.detail.is_empty();
    let typed = if is_typed { format!(", of type {}", quoted(&member.detail)) } else { String::new() };
    let (start, what) = (starting(history, target), member_phrase(member));
    match history[target].kind {
        _ if member.kind == MemberKind::Accessor => {
            format!("{start} gets {what}, a method that reads the attribute.")
        }
        Kind::Concretization => format!("{start} gets its own copy of {what}{typed}."),
        Kind::Candidate if member.stub => {
            format!("{start} requires {what}, which it leaves for a class to provide.")
        }
        _ => format!("{start} declares {what}{typed}."),
    }
}

fn member_phrase(member: &Member) -> String {
    format!("{} '{}'", member_word(member.kind), quoted(&member.name))
}

pub fn arguments_given(arguments: &[Binding]) -> String {
    let list = listed(arguments.iter().map(|binding| quoted(&argument(binding))));
    match arguments.len() {
        0 => "no arguments".to_owned(),
        1 => format!("the argument {list}"),
        _ => format!("the arguments {list}"),
    }
}

fn selected(
    history: &History,
    group: Type,
    arguments: &[Binding],
    chosen: Option<Type>,
    rejected: &[Rejection],
) -> String {
    let reasons = listed(rejected.iter().filter_map(|rejection| {
        Some(format!("{} {}", history.title(history.find(rejection.candidate)?), rejection_reason(rejection)))
    }));
    let (given, group) = (arguments_given(arguments), described(history, group));
    match chosen.map(|chosen| history.title(chosen)) {
        Some(chosen) if rejected.is_empty() => {
            format!("Given {given}, {group} chooses its candidate {chosen}.")
        }
        Some(chosen) => format!("Given {given}, {group} chooses its candidate {chosen}, since {reasons}."),
        None if rejected.is_empty() => format!("Given {given}, {group} has no candidate to choose."),
        None => format!("Given {given}, {group} can choose no candidate, since {reasons}."),
    }
}

fn migrations(history: &History, target: Type, members: &[Migration]) -> String {
    use MigrationResult::{Clashed, Kept, Missing, Moved, Overridden, Satisfied, Shared};
    if members.is_empty() {
        return "it has no members to move".to_owned();
    }
    let missing =
        if history[target].kind == Kind::Concretization { "still required" } else { "required but missing" };
    let clauses = [
        (Clashed, "clashes", "clash", "with another of the same name"),
        (Missing, "is", "are", missing),
        (Moved, "moves", "move", "in"),
        (Overridden, "is", "are", "overridden"),
        (Satisfied, "is", "are", "required and provided"),
        (Shared, "has", "have", "already arrived through another role"),
        (Kept, "stays", "stay", "in the role"),
    ];
    let clauses = clauses.into_iter().filter_map(|(result, singular, plural, rest)| {
        let matching = || members.iter().filter(move |migration| migration.result == result);
        let verb = match matching().count() {
            0 => return None,
            1 => singular,
            _ => plural,
        };
        Some(format!(
            "{} {verb} {rest}",
            listed(matching().map(|migration| member_phrase(&migration.member)))
        ))
    });
    clauses.collect::<Vec<_>>().join("; ")
}

fn failed(diagnostic: &Diagnostic) -> String {
    let start = match diagnostic.kind {
        DiagnosticKind::Limit | DiagnosticKind::NotSupported => "The run stops here",
        _ => "The program fails here",
    };
    format!("{start}: {}", as_sentence(&diagnostic.message))
}
