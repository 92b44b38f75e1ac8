//! Which of a Raku run's decisions answer its question, and in what order.

use super::facts::Facts;
use super::{
    Explanation, archetype, build, candidates, check, coercion, conflict, failure, identity, members, method,
    order, redispatch,
};
use crate::history::{History, Origin};
use crate::prose::quoted;
use quadrinity_core::trace::{Decision, DecisionKind, Event, EventKind, MemberKind, TypeId};
use quadrinity_core::trace::{Manner, Search};
use quadrinity_core::{Question, Span};
use std::cmp::Reverse;

const MOST_EXPLANATIONS: usize = 6;

/// How many subjects are tried in search of those. A loop gives the same explanation again and again.
const MOST_SUBJECTS: usize = 100;

#[derive(Clone, Copy)]
enum Subject<'a> {
    Decision(usize, &'a Decision),
    Event(usize, &'a Event),
    Type(TypeId, Option<Span>),
}

/// How likely a subject is to be what was meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    Direct,
    Aside,
    /// Shown only if there is nothing else.
    Routine,
}

pub fn explanations(history: &History) -> Vec<Explanation> {
    let facts = Facts { history };
    let mut explanations = failure::explanations(facts);
    let failures = explanations.len();
    if let Some(Question::Type(key)) = &history.outcome.question {
        let found = crate::views::unexplained_sketch(history, &Default::default()).finished().find(key);
        return found
            .map(|found| facts.id(found))
            .map_or_else(Vec::new, |target| explain_type(facts, target, facts.span(target), &[]));
    }
    for (interest, subject) in ranked(facts).into_iter().take(MOST_SUBJECTS) {
        let is_enough = if interest == Interest::Routine { 1 } else { failures.max(MOST_EXPLANATIONS) };
        if explanations.len() >= is_enough {
            break;
        }
        for new in explain(facts, subject) {
            if !explanations.iter().any(|old| new.repeats(old)) {
                explanations.push(new);
            }
        }
    }
    if explanations.is_empty() {
        explanations.extend(nothing_decided(facts));
    }
    explanations
}

/// What was asked about: the nearest first, and of those the latest, which is the outermost call.
fn ranked(facts: Facts<'_>) -> Vec<(Interest, Subject<'_>)> {
    let outcome = facts.history.outcome;
    let place = if let Some(Question::Place(place)) = outcome.question { Some(place) } else { None };
    let misfit = |span: Option<Span>| {
        let length = |span: Span| span.end.saturating_sub(span.start);
        place.zip(span).map_or(0, |(place, span)| {
            let only_touches = length(place) > 0 && (span.end == place.start || place.end == span.start);
            if only_touches { u32::MAX } else { length(place).abs_diff(length(span)) }
        })
    };

    let mut subjects = Vec::new();
    for (index, decision) in outcome.decisions.iter().enumerate() {
        if let (Some(distance), Some(interest)) = (decision.distance, interest(facts, decision)) {
            let misfit = if distance == 0 { misfit(decision.span) } else { 0 };
            // The call on a delegate is a step of the call that was passed on to it.
            let is_passed_on =
                index > 0 && matches!(outcome.decisions[index - 1].kind, DecisionKind::Delegated { .. });
            let distance = distance + u32::from(is_passed_on);
            let names_type = matches!(decision.kind, DecisionKind::TypeShown { metamethod: None, .. });
            // How an object was built is further from a printed value than any call that gave it.
            let is_remote = matches!(
                (&outcome.question, &decision.kind),
                (Some(Question::OutputLine(_)), DecisionKind::Built(_))
            );
            let distance = if is_remote { distance + 1000 } else { distance };
            let rank = (interest == Interest::Routine, distance, misfit, interest, Reverse(index + 1));
            subjects.push((rank, names_type, Subject::Decision(index, decision)));
        }
    }
    for (step, event) in facts.events().filter(|(_, event)| event.asked) {
        let subject = match event.kind {
            EventKind::CandidateSelected { ref rejected, .. } if rejected.is_empty() => continue,
            EventKind::CandidateSelected { .. } | EventKind::ArchetypeRefused { .. } => {
                Subject::Event(step, event)
            }
            _ if place.is_none() => continue,
            EventKind::ConcretizationApplied { .. } => Subject::Event(step, event),
            EventKind::TypeCreated { target: named, .. }
            | EventKind::Curried { currying: named, .. }
            | EventKind::RoleAdded { role: named, .. }
            | EventKind::ParentAdded { parent: named, .. }
            | EventKind::MemberAdded { target: named, .. }
                if event.within.is_none() =>
            {
                Subject::Type(named, event.span)
            }
            EventKind::Punned { pun: made, .. } | EventKind::MixinCreated { mixin: made, .. } => {
                Subject::Type(made, event.span)
            }
            _ => continue,
        };
        let rank = (false, 0, misfit(event.span), Interest::Aside, Reverse(0));
        subjects.push((rank, matches!(subject, Subject::Type(..)), subject));
    }

    // A place is also inside each declaration around it, but is not about those.
    let snuggest = subjects.iter().filter(|(rank, ..)| rank.1 == 0).map(|(rank, ..)| rank.2).min();
    subjects.retain(|&(rank, names_type, _)| !names_type || Some(rank.2) == snuggest);
    subjects.retain(|&(rank, ..)| rank.2 < u32::MAX || snuggest == Some(u32::MAX));
    subjects.sort_by_key(|&(rank, ..)| rank);
    subjects.into_iter().map(|(rank, _, subject)| (rank.3, subject)).collect()
}

/// `None` if the decision has no explanation of its own.
fn interest(facts: Facts, decision: &Decision) -> Option<Interest> {
    let is_routine = match &decision.kind {
        _ if decision.fatal => return None,
        DecisionKind::Answered { .. }
        | DecisionKind::Delegated { .. }
        | DecisionKind::Redispatched { call: Some(_), .. } => return None,
        DecisionKind::MethodSought(Search { manner: Manner::Inspected, .. }) => false,
        DecisionKind::MethodSought(search) => search.found.as_ref().is_some_and(|found| {
            let is_on_the_way = decision.distance != Some(0) || found.kind == Some(MemberKind::MultiMethod);
            found.builtin || (is_on_the_way && method::is_obvious(facts, search))
        }),
        &DecisionKind::Dispatched { passed_on, .. } => passed_on && decision.distance != Some(0),
        DecisionKind::Built(build) => build.steps.is_empty() && build.arguments.is_empty(),
        DecisionKind::TypeShown { metamethod: Some(name), .. } => aspect(name).is_none(),
        &DecisionKind::TypeShown { target, .. } if answers_with_instance(facts) => {
            let is_plain = matches!(facts.origin(target), Origin::Declared);
            return Some(if is_plain { Interest::Routine } else { Interest::Aside });
        }
        _ => false,
    };
    Some(if is_routine { Interest::Routine } else { Interest::Direct })
}

fn answers_with_instance(facts: Facts) -> bool {
    let last = facts.history.outcome.decisions.last().map(|decision| &decision.kind);
    matches!(last, Some(DecisionKind::Answered { value: Some(value), .. }) if value.type_object.is_none())
}

/// The side of a type that a metamethod looks at.
enum Aspect {
    Identity,
    Order,
    Archetypes,
    Attributes,
    Methods,
}

fn aspect(metamethod: &str) -> Option<Aspect> {
    Some(match metamethod {
        "candidates" | "concretization" | "concretizations" | "curried_role" | "role_arguments" => {
            Aspect::Identity
        }
        "mro" | "mro_unhidden" | "parents" | "isa" => Aspect::Order,
        "archetypes" | "nominalize" => Aspect::Archetypes,
        "attributes" | "attribute_table" | "has_attribute" => Aspect::Attributes,
        "methods" | "method_table" | "method_names" | "can" | "lookup" | "find_method" => Aspect::Methods,
        _ => return None,
    })
}

fn explain(facts: Facts, subject: Subject) -> Vec<Explanation> {
    match subject {
        Subject::Decision(index, decision) => explain_decision(facts, index, decision),
        Subject::Event(step, event) => explain_event(facts, step, event),
        Subject::Type(target, span) => explain_type(facts, target, span, &[]),
    }
}

pub fn explain_decision(facts: Facts, index: usize, decision: &Decision) -> Vec<Explanation> {
    let span = decision.span;
    vec![match &decision.kind {
        DecisionKind::MethodSought(search) => method::search(facts, index, decision, search),
        DecisionKind::Redispatched { from, to, .. } => {
            redispatch::alone(facts, index, decision, from.as_ref(), to.as_ref())
        }
        DecisionKind::Dispatched { .. } => {
            return Vec::from_iter(candidates::of_multi(facts, index, decision));
        }
        DecisionKind::JunctionMatched { value, junction, branches, matched, .. } => {
            check::junction(facts, decision, (value, junction), branches, *matched)
        }
        &DecisionKind::AncestorSought { target, wanted, ref mro, found, .. } => {
            check::isa(facts, decision, [target, wanted], mro, found)
        }
        DecisionKind::TypeChecked { purpose, check, .. } => check::explain(facts, decision, purpose, check),
        DecisionKind::Merged { target, orders, rounds, .. } => {
            order::stuck(facts, decision, *target, orders, rounds)
        }
        DecisionKind::Built(built) => build::explain(facts, decision, built),
        DecisionKind::Coerced { value, class, coercion, attempts, result, .. } => {
            coercion::explain(facts, decision, (value, *class), *coercion, attempts, result.as_ref())
        }
        &DecisionKind::Refused { refused, target: Some(target), .. } => {
            archetype::not_mixed_in(facts, decision, refused, target)
        }
        &DecisionKind::Refused { refused, composed, .. } => {
            archetype::not_instantiated(facts, decision, refused, composed)
        }
        DecisionKind::AttributeUndeclared { package, name, .. } => {
            members::undeclared(facts, decision, *package, name)
        }
        &DecisionKind::RolesListed { target, local, transitive, ref roles, .. } => {
            members::roles(facts, decision, target, [local, transitive], roles)
        }
        &DecisionKind::TypeShown { target, ref metamethod, ref mro, .. } => {
            match metamethod.as_deref().and_then(aspect) {
                None if metamethod.is_none() && !answers_with_instance(facts) => {
                    return explain_type(facts, target, span, mro);
                }
                None | Some(Aspect::Identity) => identity::explain(facts, target, span),
                Some(Aspect::Order) => order::explain(facts, target, span, mro),
                Some(Aspect::Archetypes) => archetype::flags(facts, target, span),
                Some(Aspect::Attributes) => members::explain(facts, target, span, true),
                Some(Aspect::Methods) => members::explain(facts, target, span, false),
            }
        }
        _ => return Vec::new(),
    }]
}

pub fn explain_event(facts: Facts, step: usize, event: &Event) -> Vec<Explanation> {
    match event.kind {
        EventKind::CandidateSelected { .. } => candidates::of_group(facts, step, event).into_iter().collect(),
        EventKind::ArchetypeRefused { target, refused, needed, .. } => {
            vec![archetype::refused(facts, step, event.span, [target, refused], needed)]
        }
        EventKind::ConcretizationApplied { target, .. } => conflict::of_class(facts, facts.consumer(target)),
        _ => Vec::new(),
    }
}

/// Which type it is, and whatever was a real choice in making it.
fn explain_type(facts: Facts, target: TypeId, span: Option<Span>, mro: &[TypeId]) -> Vec<Explanation> {
    let mut explanations = vec![identity::explain(facts, target, span)];
    if facts.is_role(target)
        && facts.kind(target) != Some(crate::vocabulary::Kind::Concretization)
        && !facts.is_builtin(target)
    {
        explanations.push(super::requirements::explain(facts, target));
    }
    let known = facts.mro(target).unwrap_or(mro);
    // Every class has Any and Mu after it.
    if known.len() > 3 {
        explanations.push(order::explain(facts, target, span, known));
    }
    if facts.record(target).is_some_and(|record| record.info.wraps.is_some()) {
        explanations.push(archetype::flags(facts, target, span));
    }
    let choices = facts.events().filter(|&(step, event)| {
        let EventKind::CandidateSelected { consumer, rejected, .. } = &event.kind else { return false };
        let is_for_target = match facts.history.outcome.events.get(step).map(|next| &next.kind) {
            Some(&EventKind::Specialized { role, concretization, .. }) => {
                [role, concretization].contains(&target)
            }
            _ => false,
        };
        !rejected.is_empty() && (is_for_target || *consumer == target)
    });
    let choices = choices.take(MOST_EXPLANATIONS);
    explanations.extend(choices.filter_map(|(step, event)| candidates::of_group(facts, step, event)));
    explanations
}

/// A question gets an answer even if the metamodel had no part in it.
fn nothing_decided(facts: Facts) -> Option<Explanation> {
    let outcome = facts.history.outcome;
    let (title, verdict) = match outcome.question.as_ref()? {
        Question::Expression(text) => (
            format!("Why does {} give this?", quoted(text)),
            "Working it out took no method search, type check, choice of candidate, coercion or new object.",
        ),
        Question::OutputLine(line) if *line == 0 || *line as usize > outcome.output.lines().count() => {
            (format!("Why was line {line} printed?"), "The program printed no such line.")
        }
        Question::OutputLine(line) => (
            format!("Why was line {line} printed?"),
            "No decision of the metamodel was found behind what it shows.",
        ),
        _ => ("What was decided here?".into(), "The metamodel decided nothing here, or this code never ran."),
    };
    let mut explanation = Explanation::new(title, verdict.into(), None, facts.last_step());
    explanation
        .say(None, "Ask about a type, a method call, a call of a multi, or a match such as Int ~~ Numeric.");
    Some(explanation)
}
