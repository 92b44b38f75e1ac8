//! Which of the types of this name is it, and where did it come from?

use super::Explanation;
use super::facts::{Facts, MOST_ITEMS};
use crate::history::Origin;
use crate::prose::{arguments_given, informative, quoted};
use crate::text::{counted, listed};
use crate::{Kind, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::{MigrationResult, TypeId};

pub fn explain(facts: Facts, target: TypeId, span: Option<Span>) -> Explanation {
    let title = format!("Which {} is this?", facts.history.name_of(target));
    let mut explanation = Explanation::new(title, String::new(), span, facts.last_step());
    let Some(record) = facts.record(target) else { return explanation };
    explanation.light(facts.family(target));
    let (name, place) = (facts.name(target), record.info.span);
    explanation.verdict = match (record.origin, record.kind) {
        (Origin::Curried { role, arguments }, _) => {
            let role = facts.name(facts.id(role));
            explanation.say(place, "Writing arguments in brackets made it. It has no members, and chooses a candidate only when it is used.");
            if arguments.iter().any(|argument| argument.name.is_some()) {
                explanation.say(None, format!("A named argument makes a currying too, though .^name leaves it out. Plain {role} is the group."));
            }
            format!("It is a currying: the role {role} with {}.", arguments_given(arguments))
        }
        (Origin::Specialized { candidate, consumer }, _) => {
            journey(facts, &mut explanation, 0, target);
            explanation.light(facts.path(facts.id(consumer), target));
            let (candidate, consumer) = (facts.name(facts.id(candidate)), facts.the(facts.id(consumer)));
            format!("It is a concretization: the candidate {candidate}, specialized for {consumer}.")
        }
        (Origin::Punned { role }, _) => {
            explanation.light(facts.path(target, facts.id(role)));
            explanation.say(
                place,
                "A role cannot have instances or be a parent, so using it as a class made this class, once.",
            );
            explanation.say(None, format!("It does {name}, and has its name, but it is another type and does not inherit from the role."));
            format!("It is the pun of {}: a class that stands in for the role.", facts.the(facts.id(role)))
        }
        (Origin::Mixed { base }, _) => {
            let (base, roles) =
                (facts.name(facts.id(base)), facts.names(&facts.linked(target, Relation::Does)));
            explanation.say(place, format!("'but' puts a copy of an object in this class, and 'does' the object itself. {base} is not changed."));
            format!("It is a mixin: a subclass of {base}, made to do {roles}.")
        }
        (Origin::Composalized { source }, _) => {
            format!("It is the role that {} made to be composed in its place.", facts.the(facts.id(source)))
        }
        (_, Kind::Group) => group(facts, &mut explanation, target),
        (_, Kind::Candidate) => {
            explanation.say(
                place,
                "The name alone means the group. A candidate is reached through it, or with .^candidates.",
            );
            format!("It is a candidate: the one declaration {name}, not yet specialized for any class.")
        }
        _ if record.is_background() && record.info.wraps.is_none() => {
            format!("It is built in: {}.", facts.the(target))
        }
        _ => match record.info.wraps {
            Some(inner) => format!("It is {}, which wraps {}.", facts.the(target), facts.name(inner)),
            None => format!("It is {}.", facts.the(target)),
        },
    };
    relations(facts, &mut explanation, target);
    explanation.say(place, format!("Its HOW is {}.", quoted(record.info.how.trim_start_matches("Perl6::"))));
    let namesakes =
        facts.history.records.iter().filter(|it| it.info.name == record.info.name && it.info.id != target);
    let namesakes: Vec<String> = namesakes.map(|other| facts.the(other.info.id)).collect();
    if !namesakes.is_empty() {
        explanation.say(None, format!("The same .^name is also that of {}.", listed(namesakes)));
    }
    explanation
}

fn group(facts: Facts, explanation: &mut Explanation, target: TypeId) -> String {
    let (name, candidates) = (facts.name(target), facts.linking(Relation::CandidateOf, target));
    if facts.is_builtin(target) {
        return format!("It is the group of the built-in role {name}.");
    }
    let default = default_candidate(facts, target).filter(|_| candidates.len() > 1);
    for &candidate in candidates.iter().take(MOST_ITEMS) {
        let answers = if Some(candidate) == default {
            ", which has no parameters and so answers for the group's members and parents"
        } else {
            ""
        };
        explanation.say(
            facts.span(candidate),
            format!("It holds the candidate {}{answers}.", facts.name(candidate)),
        );
    }
    explanation.light(candidates.iter().copied());
    format!(
        "It is the group: the name {name}, which stands for {}.",
        counted(candidates.len(), "declaration")
    )
}

/// The candidate that answers for a group.
pub fn default_candidate(facts: Facts, group: TypeId) -> Option<TypeId> {
    let mut candidates = facts.linking(Relation::CandidateOf, group).into_iter();
    candidates
        .find(|&candidate| facts.record(candidate).is_some_and(|record| record.info.signature.is_none()))
}

fn relations(facts: Facts, explanation: &mut Explanation, target: TypeId) {
    if matches!(facts.origin(target), Origin::Declared) {
        let mut parents = facts.linked(target, Relation::Is);
        parents.retain(|&parent| facts.record(parent).is_some_and(|record| !record.is_default_type()));
        for (verb, others) in [("inherits from", parents), ("does", facts.linked(target, Relation::Does))] {
            if !others.is_empty() {
                explanation.say(
                    facts.span(target),
                    format!("It {verb} {}.", listed(others.iter().map(|&it| facts.the(it)))),
                );
                explanation.light(others);
            }
        }
    }
    let users = facts.linking(Relation::Does, target);
    if !users.is_empty() {
        explanation.say(
            None,
            format!("It is named with 'does' by {}.", listed(users.iter().map(|&it| facts.the(it)))),
        );
    }
}

/// What a class is, if no declaration made it.
pub fn made_class(facts: Facts, class: TypeId) -> Option<String> {
    let name = facts.name(class);
    match facts.origin(class) {
        Origin::Punned { .. } => {
            Some(format!("{name} here is the role's pun: a class of the same name that does the role."))
        }
        Origin::Mixed { base } => {
            Some(format!("{name} is a subclass of {}, made by mixing in.", facts.name(facts.id(base))))
        }
        _ => None,
    }
}

/// How a concretization reached its class, and what its body's one run left it with.
pub fn journey(facts: Facts, explanation: &mut Explanation, depth: usize, concretization: TypeId) {
    let (Some(record), class) = (facts.record(concretization), facts.consumer(concretization)) else {
        return;
    };
    let (role, owner) = (facts.name(concretization), facts.name(class));
    let mut through = facts.linking(Relation::Composes, concretization);
    let is_shared =
        facts.transfers(class).any(|transfer| transfer.migration.result == MigrationResult::Shared);
    if through.len() > 1 && is_shared {
        let text = format!(
            "{role} is reached through {}, but is specialized and copied in only once.",
            facts.names(&through)
        );
        explanation.say_at(depth, facts.span(class), text);
    } else {
        through.retain(|&outer| outer != class);
        if !through.is_empty() {
            explanation.say_at(
                depth,
                facts.span(class),
                format!("{owner} does {role} through {}.", facts.names(&through)),
            );
        }
    }
    let entries = record.environment.into_iter().flat_map(|(_, environment)| informative(environment));
    // A type that the body declares is made once, while the role is compiled.
    let (shared, own): (Vec<_>, Vec<_>) = entries
        .filter(|(name, _)| !name.contains('?'))
        .partition(|&(name, value)| is_declared_inside(facts, concretization, name, value));
    for (name, _) in shared.into_iter().take(MOST_ITEMS) {
        explanation.say_at(
            depth,
            None,
            format!(
                "{} is declared in the role, but made only once: every class that does the role shares it.",
                quoted(name)
            ),
        );
    }
    let own = own.into_iter();
    let own = listed(own.map(|(name, value)| format!("{} as {}", quoted(name), quoted(value))));
    if !own.is_empty() {
        let text = format!(
            "The role's body ran once for {owner}, leaving {own}. Subclasses share those; each other class that does the role gets its own."
        );
        explanation.say_at(depth, facts.span(facts.asked_for(concretization)), text);
    }
}

fn is_declared_inside(facts: Facts, concretization: TypeId, name: &str, value: &str) -> bool {
    let candidate =
        facts.linked(concretization, Relation::SpecializedFrom).pop().and_then(|it| facts.record(it));
    let is_parameter = candidate.and_then(|it| it.info.signature.as_deref()).is_some_and(|signature| {
        signature.split(|it: char| !it.is_alphanumeric() && !"-_'".contains(it)).any(|word| word == name)
    });
    !is_parameter && name.starts_with(char::is_alphabetic) && value.rsplit("::").next() == Some(name)
}
