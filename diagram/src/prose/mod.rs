//! Words for types and members, shared by the timeline, the cards and the inspector.

mod sentence;

pub use sentence::{arguments_given, sentence};

use crate::Kind;
use crate::history::{History, Origin, Transfer, Type, on_one_line};
use crate::members::{Inherited, Table, inherited};
use crate::text::shortened;
use quadrinity_core::trace::{Binding, Member, MemberKind, MigrationResult, Rejection, RejectionReason};

/// The most columns that a piece of the program takes in a sentence.
const QUOTED_COLUMNS: usize = 48;
const MESSAGE_COLUMNS: usize = 400;
/// What a class with more ancestors inherits is left to the members view, which works it out for one class.
const MOST_ANCESTORS_LISTED: usize = 30;

/// A noun phrase, such as "class C" or "C's concretization of R".
pub fn described(history: &History, subject: Type) -> String {
    let record = &history[subject];
    let title = history.title(subject);
    match (record.origin, record.kind) {
        (Origin::Specialized { consumer, .. }, _) => {
            format!("{}'s concretization of {}", history[consumer].name, record.name)
        }
        (Origin::Punned { .. }, _) => format!("the pun of {title}"),
        (_, Kind::Definite | Kind::Generic | Kind::Native | Kind::Custom) => {
            format!("the {} type {title}", record.kind.name())
        }
        (_, Kind::Group | Kind::Candidate | Kind::Currying | Kind::Coercion) => {
            format!("the {} {title}", record.kind.name())
        }
        _ => format!("{} {title}", record.kind.name()),
    }
}

fn member_word(kind: MemberKind) -> &'static str {
    match kind {
        MemberKind::Attribute => "attribute",
        MemberKind::MultiMethod => "multi method",
        MemberKind::PrivateMethod => "private method",
        MemberKind::Proto => "proto method",
        MemberKind::MultiSubmethod => "multi submethod",
        MemberKind::Submethod => "submethod",
        MemberKind::Accessor => "accessor",
        _ => "method",
    }
}

/// A diagnostic's message or hint, on one line and with a full stop.
pub fn as_sentence(message: &str) -> String {
    let message = shortened(&on_one_line(message), MESSAGE_COLUMNS);
    if message.ends_with(['.', '?', '!']) { message } else { message + "." }
}

/// A member as it would be declared.
pub fn declaration(member: &Member) -> String {
    let (name, detail) = (&member.name, on_one_line(&member.detail));
    let start = match member.kind {
        MemberKind::Attribute if detail.is_empty() => return format!("has {name}"),
        MemberKind::Attribute => return format!("has {detail} {name}"),
        MemberKind::PrivateMethod => "method !".to_owned(),
        kind => format!("{} ", member_word(kind)),
    };
    let parameters = if detail.is_empty() { detail } else { format!("({detail})") };
    format!("{start}{name}{parameters}{}", if member.stub { " { ... }" } else { "" })
}

/// Whether an attribute asks for an accessor. A role's accessors are made only in the classes that take it,
/// so the trace cannot say.
pub fn is_public(member: &Member, source: &str) -> bool {
    let written = member.span.and_then(|span| source.get(span.start as usize..span.end as usize));
    let accessor = member.name.replacen('!', ".", 1);
    let declarator = written.and_then(|text| text.split('=').next());
    member.kind == MemberKind::Attribute && declarator.is_some_and(|text| text.contains(&accessor))
}

/// Whether the target gains the member.
pub fn is_arrival(transfer: &Transfer) -> bool {
    transfer.migration.result == MigrationResult::Moved
}

/// A role may leave a requirement for a class to meet. A class may not.
pub fn is_problem(history: &History, transfer: &Transfer) -> bool {
    match transfer.migration.result {
        MigrationResult::Clashed => true,
        MigrationResult::Missing => history[transfer.target].kind != Kind::Concretization,
        _ => false,
    }
}

/// What became of a member, as its concretization sees it.
pub fn fate(history: &History, transfer: &Transfer) -> String {
    let target = &history[transfer.target].name;
    let other = transfer.migration.other.as_ref().map(|other| history.name_of(other.origin));
    match transfer.migration.result {
        MigrationResult::Moved => format!("moved into {target}"),
        MigrationResult::Overridden => format!("overridden by {}", other.unwrap_or(target)),
        MigrationResult::Clashed => format!("clashes with {}", other.unwrap_or("another role")),
        MigrationResult::Shared => format!("already in {target}"),
        MigrationResult::Satisfied => format!("provided by {}", other.unwrap_or(target)),
        MigrationResult::Missing if is_problem(history, transfer) => format!("missing from {target}"),
        MigrationResult::Missing => format!("still required in {target}"),
        _ => "stays in its role".to_owned(),
    }
}

/// Where a member came from, as its target sees it.
pub fn provenance(history: &History, transfer: &Transfer) -> String {
    let origin = history.name_of(transfer.migration.member.origin);
    match transfer.migration.result {
        MigrationResult::Moved => format!("from {origin}"),
        MigrationResult::Clashed => format!("from {origin}, clashes"),
        MigrationResult::Missing => format!("required by {origin}"),
        _ => format!("from {origin}, {}", fate(history, transfer)),
    }
}

/// The inherited methods that a card and the inspector list.
pub fn listed_inheritance(tables: &[Table], class: Type) -> Vec<Inherited<'_>> {
    if tables[class].order.len() > MOST_ANCESTORS_LISTED { Vec::new() } else { inherited(tables, class) }
}

/// Where an inherited method is, as in "from A" or "from R via A".
pub fn inherited_source(history: &History, method: &Inherited) -> String {
    let ancestor = &history[method.ancestor].name;
    let mut source = match method.holding.declarer {
        declarer if declarer != method.ancestor => format!("from {} via {ancestor}", history[declarer].name),
        _ => format!("from {ancestor}"),
    };
    if let (Some(builtin), None) = (method.behind_builtin, method.hidden_by) {
        source += &format!(", unless {} has one", history[builtin].name);
    }
    source
}

/// Its source and, if it comes to be hidden, by what.
pub fn inherited_fate(history: &History, method: &Inherited) -> String {
    let hidden = method.hidden_by.map(|(hider, _)| format!(", hidden by {}", history[hider].name));
    inherited_source(history, method) + &hidden.unwrap_or_default()
}

/// Completes "It ...".
pub fn rejection_reason(rejection: &Rejection) -> String {
    let parameter = rejection.parameter.as_deref().map(|written| format!("'{}'", quoted(written)));
    let parameter = |otherwise| parameter.as_deref().unwrap_or(otherwise);
    match rejection.reason {
        RejectionReason::TooFewArguments => "needs more arguments".to_owned(),
        RejectionReason::TooManyArguments => "takes fewer arguments".to_owned(),
        RejectionReason::WrongType => format!("rejects the type given for {}", parameter("a parameter")),
        RejectionReason::WrongDefiniteness => {
            format!("rejects the definedness given for {}", parameter("a parameter"))
        }
        RejectionReason::ConstraintFailed => {
            format!("rejects the value given for {}", parameter("a parameter"))
        }
        RejectionReason::MissingNamed => format!("needs {}", parameter("a named argument")),
        RejectionReason::UnexpectedNamed => "does not take one of the named arguments".to_owned(),
        RejectionReason::Outranked => "is outranked".to_owned(),
        RejectionReason::Ambiguous => "fits no better than another".to_owned(),
        _ => "does not fit".to_owned(),
    }
}

/// The names and values of a type environment, without those that only the compiler cares for.
pub fn informative(environment: &[Binding]) -> impl Iterator<Item = (&str, &str)> {
    let named =
        || environment.iter().filter_map(|binding| Some((binding.name.as_deref()?, &*binding.value.text)));
    let programs_own = named().filter(|(name, _)| {
        !name.contains('?') && !matches!(*name, "$_" | "@_" | "%_" | "$/" | "$!" | "$¢" | "$=pod" | "self")
    });
    programs_own.chain(named().filter(|(name, _)| *name == "::?CLASS"))
}

pub fn quoted(code: &str) -> String {
    shortened(&on_one_line(code), QUOTED_COLUMNS)
}

/// Starts a sentence with `phrase`. Only our own words are capitalized, never a program's names.
pub fn starting(history: &History, subject: Type) -> String {
    let mut phrase = described(history, subject);
    if !matches!(history[subject].origin, Origin::Specialized { .. }) {
        phrase[..1].make_ascii_uppercase();
    }
    phrase
}
