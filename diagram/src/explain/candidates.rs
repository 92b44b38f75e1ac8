//! Why this candidate of a role group or of a multi?

use super::facts::{Facts, MOST_ITEMS, agreeing};
use super::{Explanation, redispatch};
use crate::history::{Origin, argument};
use crate::prose::{arguments_given, quoted, rejection_reason};
use crate::text::counted;
use quadrinity_core::trace::{
    Binding, Contender, Decision, Event, EventKind, RejectionReason as Reason, Routine,
};
use quadrinity_core::trace::{DecisionKind, TypeId};

pub fn of_group(facts: Facts, step: usize, event: &Event) -> Option<Explanation> {
    let &EventKind::CandidateSelected { group, consumer, ref arguments, chosen, ref rejected, .. } =
        &event.kind
    else {
        return None;
    };
    let (name, given) = (facts.name(group), arguments_given(arguments));
    let has = |reason| rejected.iter().any(|rejection| rejection.reason == reason);
    let (title, verdict) = match chosen.map(|chosen| facts.name(chosen)) {
        Some(chosen) => {
            let which = if has(Reason::Outranked) {
                "the best of those that take"
            } else {
                "the only candidate that takes"
            };
            (
                format!("Why did {} get the candidate {chosen}?", facts.name(consumer)),
                format!("{chosen} is {which} {given}."),
            )
        }
        None => (
            format!("Why could no candidate of {name} be chosen?"),
            match () {
                _ if rejected.is_empty() => format!("{name} is only a stub so far."),
                _ if has(Reason::Ambiguous) => {
                    format!("Several candidates take {given}, and none is narrower.")
                }
                _ if arguments.is_empty() => {
                    format!("{name} was given no arguments, and every candidate needs some.")
                }
                _ => format!("No candidate takes {given}."),
            },
        ),
    };
    let mut explanation = Explanation::new(title, verdict, event.span, step);
    let occasion = match facts.origin(consumer) {
        Origin::Punned { .. } => format!("{name} was used as a class, so a pun had to compose it"),
        Origin::Curried { .. } => {
            format!("The currying {} was asked for its roles and parents", facts.name(consumer))
        }
        _ => format!("{} composes {name}", facts.start(consumer)),
    };
    explanation
        .say(event.span, format!("{occasion}. The group chooses by multiple dispatch on the arguments."));
    if let Some(chosen) = chosen {
        explanation.say(facts.span(chosen), format!("{} fits.", facts.name(chosen)));
        explanation.light(facts.path(consumer, chosen));
    }
    for rejection in rejected.iter().take(MOST_ITEMS) {
        let reason = match rejection.reason {
            Reason::Outranked => "is wider, or was declared later, so it was not tried".into(),
            _ => rejection_reason(rejection),
        };
        explanation
            .say(facts.span(rejection.candidate), format!("{} {reason}.", facts.name(rejection.candidate)));
    }
    if chosen.is_none() && arguments.is_empty() && has(Reason::TooFewArguments) {
        let text = format!(
            "Give the arguments, as in {name}[...], or give the parameters defaults, or declare a {name} without any."
        );
        explanation.say(None, text);
    }
    explanation.light([consumer, group]);
    Some(explanation)
}

pub fn of_multi(facts: Facts, index: usize, decision: &Decision) -> Option<Explanation> {
    let DecisionKind::Dispatched { proto, arguments, contenders, passed_on, classes, .. } = &decision.kind
    else {
        return None;
    };
    let (name, is_method) = (quoted(&proto.name), proto.kind.is_some());
    let written: Vec<String> = arguments.iter().skip(usize::from(is_method)).map(argument).collect();
    let call = format!("{}{name}({})", if is_method { "." } else { "" }, quoted(&written.join(", ")));
    let label = |contender: &Contender| {
        let Routine { parameters, origin, .. } = &contender.routine;
        let owner =
            origin.filter(|_| is_method).map(|origin| format!(" of {}", facts.history.name_of(origin)));
        format!("({}){}", quoted(parameters), owner.unwrap_or_default())
    };
    let count = |reason| contenders.iter().filter(|contender| contender.reason == Some(reason)).count();
    let winner = contenders.iter().find(|contender| contender.reason.is_none());
    let (title, verdict) = match (winner, count(Reason::Ambiguous)) {
        (Some(winner), _) => {
            let which = if count(Reason::Outranked) > 0 {
                "the first candidate, narrowest first,"
            } else {
                "the only candidate"
            };
            (
                format!("Why did {call} run the candidate {}?", label(winner)),
                match contenders.iter().any(|other| loses_to_default(other, winner)) {
                    true => "Others are just as narrow, and its 'is default' settles the tie.".into(),
                    false => format!("It is {which} that takes these arguments."),
                },
            )
        }
        (None, 0) if *passed_on => (
            format!("Why did {call} run none of the program's candidates?"),
            match arguments.iter().any(|argument| argument.value.text.starts_with("Junction.new")) {
                true => "None takes a junction, so the call is made again for each of its values.".into(),
                false => format!("None takes these arguments, so the built-in '{name}' took the call."),
            },
        ),
        (None, 0) => (
            format!("Why did {call} run none of its candidates?"),
            format!(
                "{} {} these arguments.",
                counted(contenders.len(), "candidate"),
                agreeing(contenders.len(), "refuses", "refuse")
            ),
        ),
        (None, tied) => (
            format!("Why is {call} ambiguous?"),
            format!("{tied} candidates take these arguments, and none is narrower."),
        ),
    };

    let mut explanation = Explanation::of(decision, title, verdict);
    for contender in contenders.iter().take(MOST_ITEMS) {
        let text = format!(
            "The candidate {} {}.",
            label(contender),
            standing(facts, contender, winner, arguments, classes)
        );
        explanation.say(contender.routine.span, text);
        let origin = contender.routine.origin;
        if let (None, Some(class), Some(origin)) = (contender.reason, proto.origin, origin) {
            explanation.light(facts.path(class, origin));
        }
    }
    if contenders.len() > MOST_ITEMS {
        explanation
            .say(None, format!("{} also lost.", counted(contenders.len() - MOST_ITEMS, "more candidate")));
    }
    repeated_roles(facts, &mut explanation, contenders);
    if count(Reason::WrongDefiniteness) > 0 {
        explanation.say(
            None,
            ":D and :U ask whether a value is an instance, as .DEFINITE does. They never call .defined.",
        );
    }
    let takes = |name: &str| {
        winner.is_some_and(|it| [name, "*%", "|"].iter().any(|part| it.routine.parameters.contains(part)))
    };
    for name in arguments
        .iter()
        .filter_map(|it| it.name.as_deref())
        .filter(|name| is_method && winner.is_some() && !takes(name))
        .take(MOST_ITEMS)
    {
        let text = format!(
            "It has no parameter for :{}, but fits all the same: every method has an implicit *%_, which takes any named argument.",
            quoted(name)
        );
        explanation.say(winner.and_then(|it| it.routine.span), text);
    }
    redispatch::follow(facts, &mut explanation, index);
    Some(explanation)
}

/// Where a candidate has to be tried, as for a `where` clause or a named parameter, order decides and `is default` does not.
fn loses_to_default(loser: &Contender, winner: &Contender) -> bool {
    let is_tried =
        |it: &Contender| it.routine.parameters.contains("where") || it.routine.parameters.contains(":$");
    winner.routine.default
        && !loser.routine.default
        && loser.reason == Some(Reason::Outranked)
        && loser.tier == winner.tier
        && !is_tried(winner)
}

/// Completes "The candidate ...".
pub fn standing(
    facts: Facts,
    contender: &Contender,
    winner: Option<&Contender>,
    arguments: &[Binding],
    classes: &[TypeId],
) -> String {
    let parameter = format!("'{}'", quoted(contender.parameter.as_deref().unwrap_or("a parameter")));
    let given = contender.position.and_then(|position| arguments.get(position as usize)).map(|it| &it.value);
    let value = given.map_or_else(|| "the argument".into(), |given| quoted(&given.text));
    match contender.reason {
        None => "fits".into(),
        Some(Reason::TooFewArguments | Reason::TooManyArguments) if contender.tier.is_some() => {
            "was tried, but an argument does not unpack into its nested signature".into()
        }
        Some(Reason::TooFewArguments) => "needs more arguments".into(),
        Some(Reason::TooManyArguments) => "takes fewer arguments".into(),
        Some(Reason::WrongType) => {
            let class = contender.position.and_then(|position| classes.get(position as usize));
            match class.filter(|_| given.is_some_and(|given| given.type_object.is_none())) {
                Some(&class) => {
                    format!("refuses {value}, whose type {} does not fit {parameter}", facts.name(class))
                }
                None => format!("refuses {value}, which does not fit {parameter}"),
            }
        }
        Some(Reason::WrongDefiniteness) => match given.map(|given| given.type_object.is_some()) {
            Some(true) => format!("wants an instance, and {value} is a type object"),
            Some(false) => format!("wants a type object, and {value} is an instance"),
            None => format!("refuses the definedness given for {parameter}"),
        },
        Some(Reason::ConstraintFailed) if contender.parameter.is_none() => {
            "was tried, and did not bind".into()
        }
        Some(Reason::ConstraintFailed) => {
            format!("was tried, but {value} fails the constraint of {parameter}")
        }
        Some(Reason::MissingNamed) => format!("needs {parameter}"),
        Some(Reason::UnexpectedNamed) => "does not take one of the named arguments".into(),
        Some(Reason::Ambiguous) => "fits, no better than another".into(),
        Some(_) if winner.is_some_and(|winner| loses_to_default(contender, winner)) => {
            "is as narrow, but has no 'is default'".into()
        }
        Some(_) if winner.is_some_and(|winner| winner.tier == contender.tier) => {
            "is as narrow, but comes later or lost the tie".into()
        }
        Some(_) => "has types that fit too, but is less narrow".into(),
    }
}

/// One declaration gives several candidates if its role is composed with different arguments.
fn repeated_roles(facts: Facts, explanation: &mut Explanation, contenders: &[Contender]) {
    let shown = || contenders.iter().take(MOST_ITEMS).map(|contender| &contender.routine);
    let repeated =
        shown().find(|one| one.span.is_some() && shown().filter(|other| other.span == one.span).count() > 1);
    if let Some(Routine { origin: Some(role), span, .. }) = repeated {
        let text = format!(
            "{} was composed more than once. Each concretization brought its own candidate, with its own types filled in.",
            facts.history.name_of(*role)
        );
        explanation.say(*span, text);
    }
}
