//! Why does this value match this type, or not?

use super::Explanation;
use super::facts::MOST_ITEMS;
use super::facts::{Facts, agreeing};
use crate::prose::quoted;
use crate::{Kind, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::Shown;
use quadrinity_core::trace::{Check, Decision, Finding, Purpose, TypeId, Via};

pub fn explain(facts: Facts, decision: &Decision, purpose: &Purpose, check: &Check) -> Explanation {
    let (value, expected) = (facts.value(&check.value), facts.name(check.expected));
    let not = if check.matched { "" } else { " not" };
    let title = match purpose {
        Purpose::Match => format!("Why is {value} ~~ {expected} {}?", check.matched),
        Purpose::Parameter(parameter) => format!("Why does {value}{not} bind to '{}'?", quoted(parameter)),
        Purpose::Variable(name) if !name.is_empty() => {
            format!("Why does {}{not} take {value}?", quoted(name))
        }
        Purpose::Return => format!("Why does {value}{not} fit the return type {expected}?"),
        _ => format!("Why does {value}{not} fit {expected}?"),
    };
    let mut explanation = Explanation::of(decision, title, format!("{}.", summary(facts, check)));
    let is_constraint =
        matches!(check.findings[..], [Finding::Definiteness { .. } | Finding::Refinement { .. }]);
    if *purpose != Purpose::Match && !is_constraint {
        explanation.say(decision.span, format!("The value is checked against {expected}."));
    }
    findings(facts, &mut explanation, 0, check);
    explanation
}

pub fn junction(
    facts: Facts,
    decision: &Decision,
    (value, junction): (&Shown, &str),
    branches: &[(Shown, bool)],
    matched: bool,
) -> Explanation {
    let (value, count) = (facts.value(value), branches.iter().filter(|(_, matched)| *matched).count());
    let names = Vec::from_iter(branches.iter().take(MOST_ITEMS).map(|(branch, _)| facts.value(branch)));
    let needs = match junction {
        "any" => "at least one branch",
        "all" => "every branch",
        "one" => "exactly one branch",
        _ => "no branch",
    };
    let verdict = format!(
        "'{junction}' needs {needs} to match, and {count} of {} {}.",
        branches.len(),
        agreeing(count, "does", "do")
    );
    let mut explanation = Explanation::of(
        decision,
        format!("Why is {value} ~~ {junction}({}) {matched}?", names.join(", ")),
        verdict,
    );
    for (name, (branch, matched)) in names.iter().zip(branches) {
        let verb = if *matched { "matches" } else { "does not match" };
        explanation.say(branch.type_object.and_then(|it| facts.span(it)), format!("{value} {verb} {name}."));
        explanation.light(branch.type_object);
    }
    explanation
}

pub fn isa(
    facts: Facts,
    decision: &Decision,
    [target, wanted]: [TypeId; 2],
    mro: &[TypeId],
    found: bool,
) -> Explanation {
    let (name, other) = (facts.name(target), facts.name(wanted));
    let verdict = match found {
        _ if facts.kind(target) == Some(Kind::Subset) => format!(
            "{name} is a subset, so isa looks at it, at what it refines and at their ancestors. {other} is {}among them.",
            if found { "" } else { "not " }
        ),
        true => format!("{other} is in the MRO of {name}."),
        false if facts.is_role(wanted) => {
            format!("{other} is a role, and isa looks only at the classes of the MRO.")
        }
        false => format!("{other} is not in the MRO of {name}."),
    };
    let mut explanation = Explanation::of(decision, format!("Why is {name}.isa({other}) {found}?"), verdict);
    if !mro.is_empty() {
        explanation.say(facts.span(target), format!("That is {}.", facts.order(mro)));
    }
    if !found && mro.iter().any(|&class| facts.chain(class, wanted).is_some()) {
        explanation.say(
            facts.span(target),
            format!("{name} does {other}, so .does({other}) and ~~ {other} are true."),
        );
    }
    explanation.light(facts.path(target, wanted));
    explanation
}

/// The verdict and the reason that settled it, as a clause.
fn summary(facts: Facts, check: &Check) -> String {
    let (value, class, expected) =
        (facts.value(&check.value), facts.subject(check.class), facts.name(check.expected));
    match check.findings.last() {
        Some(Finding::SameType) if check.value.type_object.is_some() => format!("{value} is that very type"),
        Some(Finding::SameType) => format!("The type of {value} is {expected} itself"),
        Some(Finding::Granted) if facts.is_role(check.class) => format!("Every role matches {expected}"),
        Some(Finding::Granted) => {
            format!("{} matches {expected} without asking further", facts.start(check.class))
        }
        Some(Finding::Inherits(_)) => format!("{class} inherits from {expected}"),
        Some(Finding::Does(_)) if facts.family(check.class).contains(&check.expected) => {
            format!("{class} is made from {}", facts.the(check.expected))
        }
        Some(Finding::Does(_)) => format!("{class} does {expected}"),
        Some(Finding::NotAmong { .. }) if facts.is_role(check.expected) => {
            format!("{class} does not do {expected}")
        }
        Some(Finding::NotAmong { .. }) => format!("{class} does not inherit from {expected}"),
        Some(&Finding::HowSaid { by_expected, answer, .. }) => {
            let (asked, method) = if by_expected {
                (expected, "accepts_type")
            } else {
                (facts.name(check.class), "type_check")
            };
            format!(
                "The HOW of {asked} has its own {method}, which said {}",
                if answer { "yes" } else { "no" }
            )
        }
        Some(&Finding::Definiteness { wanted, actual, .. }) => {
            let sort = |definite| if definite { "an instance" } else { "a type object" };
            let link = if wanted == actual { "and" } else { "but" };
            format!("It must be {}, {link} {value} is {}", sort(wanted), sort(actual))
        }
        Some(Finding::Refinement { passed, .. }) => {
            format!("The where clause {} {value}", if *passed { "accepts" } else { "refuses" })
        }
        Some(Finding::Curryings(_)) => format!(
            "{class} does not do {expected}, and has no other currying of {} of its own",
            group(facts, check)
        ),
        Some(Finding::ArgumentCount(currying)) => {
            format!("{} and {expected} differ in their number of arguments", facts.name(*currying))
        }
        Some(Finding::Argument { currying, .. } | Finding::Inner { via: Via::Argument(currying), .. }) => {
            let verb = if check.matched { "match" } else { "do not match" };
            format!("The arguments of {} {verb} those of {expected}", facts.name(*currying))
        }
        Some(Finding::Inner { via: Via::Ancestor, check: inner, .. }) if check.matched => {
            format!("{class} matches by way of {}", facts.the(inner.class))
        }
        Some(Finding::Inner { via: Via::Source, check: inner, .. }) => match check.matched {
            true => format!("{value} matches {}, which {expected} coerces from", facts.name(inner.expected)),
            false => format!("{value} matches neither the target of {expected} nor what that coerces from"),
        },
        Some(Finding::Inner { check: inner, .. }) if inner.matched == check.matched => summary(facts, inner),
        _ => verdict(facts, check),
    }
}

fn verdict(facts: Facts, check: &Check) -> String {
    let verb = if check.matched { "matches" } else { "does not match" };
    let is_about_type = !check.matched
        && check.value.type_object.is_none()
        && !check.value.text.contains(&facts.name(check.class));
    let class = if is_about_type { format!(", of type {},", facts.name(check.class)) } else { String::new() };
    format!("{}{class} {verb} {}", facts.value(&check.value), facts.name(check.expected))
}

/// The name of the role that the expected currying is of.
fn group(facts: Facts, check: &Check) -> String {
    let name = facts.history.name_of(check.expected);
    name.split('[').next().unwrap_or(name).to_owned()
}

fn findings(facts: Facts, explanation: &mut Explanation, depth: usize, check: &Check) {
    let (class, expected) = (facts.name(check.class), facts.name(check.expected));
    explanation.light([check.class, check.expected]);
    let wrapped = |id| facts.record(id).and_then(|record| record.info.wraps);
    for finding in &check.findings {
        let (span, text) = match finding {
            Finding::Inherits(ancestors) => {
                explanation.light(facts.path(check.class, check.expected));
                (facts.span(check.class), format!("Its MRO starts {}.", facts.order(ancestors)))
            }
            &Finding::Does(holder) => {
                role_route(facts, explanation, depth, check, holder);
                continue;
            }
            // A wrapper is nobody's ancestor, so there is no point in saying so.
            Finding::NotAmong { .. } if wrapped(check.expected).is_some() => continue,
            Finding::NotAmong { ancestors, roles, .. } => {
                explanation.light(ancestors.iter().copied());
                let has = |what: &str, ids: &[TypeId]| match ids.len() {
                    0 => format!("no {what}s"),
                    count => format!("the {what}{} {}", agreeing(count, "", "s"), facts.order(ids)),
                };
                let text = format!(
                    "{class} has {}; and {}. {expected} is not among them.",
                    has("ancestor", ancestors),
                    has("role", roles)
                );
                (facts.span(check.class), text)
            }
            Finding::Inner { via: Via::Ancestor, check: inner, .. }
                if !inner.matched && wrapped(check.class).is_none() =>
            {
                continue;
            }
            Finding::Inner { via, check: inner, .. } => {
                let (span, text) = introduction(facts, check, *via, inner);
                let is_plain = inner.value.type_object == Some(inner.expected) && inner.matched;
                let ending =
                    if is_plain { String::new() } else { format!(", and {}", verdict(facts, inner)) };
                explanation.say_at(depth, span, format!("{text}{ending}."));
                if inner.findings != [Finding::SameType] {
                    findings(facts, explanation, depth + 1, inner);
                }
                continue;
            }
            Finding::Curryings(curryings) => {
                curryings_offered(facts, explanation, depth, check, curryings);
                continue;
            }
            Finding::Argument { currying, actual, expected, accepted, .. } => {
                let verb = if *accepted { "matches" } else { "does not match" };
                let (actual, expected) = (facts.value(actual), facts.value(expected));
                (facts.span(*currying), format!("Its argument {actual} {verb} {expected}."))
            }
            &Finding::Refinement { span, .. } => (span, alone(facts, check, finding)),
            Finding::Definiteness { .. } if depth == 0 => {
                (None, ":D and :U ask whether a value is an instance. They never call .defined.".into())
            }
            _ if check.findings.len() == 1 && depth == 0 => continue,
            _ => (facts.span(check.expected), alone(facts, check, finding)),
        };
        explanation.say_at(depth, span, text);
    }
}

fn alone(facts: Facts, check: &Check, finding: &Finding) -> String {
    let mut only = check.clone();
    only.findings = vec![finding.clone()];
    summary(facts, &only) + "."
}

fn introduction(facts: Facts, check: &Check, via: Via, inner: &Check) -> (Option<Span>, String) {
    let (class, expected, part) =
        (facts.name(check.class), facts.name(check.expected), facts.name(inner.expected));
    let text = match (via, facts.kind(check.expected)) {
        (Via::Ancestor, _) => {
            let text = match facts.kind(check.class) {
                Some(Kind::Group) => "answers for its candidate without parameters, which has the parent",
                _ if facts.is_role(inner.class) && facts.is_role(check.class) => "does",
                _ if facts.is_role(check.class) => "has the parent",
                _ => "wraps",
            };
            return (facts.span(check.class), format!("{class} {text} {}", facts.name(inner.class)));
        }
        (Via::Argument(currying), _) => {
            return (
                facts.span(currying),
                format!("{} has the argument {}", facts.name(currying), facts.value(&inner.value)),
            );
        }
        (Via::Source, _) => format!("{expected} also takes what it can coerce from, {part}"),
        (_, Some(Kind::Coercion)) => format!("{expected} takes its target, {part}"),
        (_, Some(Kind::Subset)) => format!("{expected} is a subset of {part}"),
        _ => format!("{expected} wraps {part}"),
    };
    (facts.span(check.expected), text)
}

/// By which ancestor and which roles the value's type does the expected role.
fn role_route(facts: Facts, explanation: &mut Explanation, depth: usize, check: &Check, holder: TypeId) {
    let (class, owner, expected) = (facts.name(check.class), facts.name(holder), facts.name(check.expected));
    explanation.light(facts.path(check.class, check.expected));
    if holder != check.class {
        explanation.say_at(
            depth,
            facts.span(check.class),
            format!("{class} inherits from {}.", facts.the(holder)),
        );
    }
    let candidate = || facts.linking(Relation::CandidateOf, check.expected).contains(&holder);
    let text = match (facts.chain(holder, check.expected), facts.kind(holder)) {
        (Some(chain), _) => {
            let names: Vec<String> = chain.iter().map(|&role| facts.name(role)).collect();
            let group = if names.last() == Some(&expected) {
                String::new()
            } else {
                format!(", which is made from {expected}")
            };
            format!("{} does {}{group}.", facts.start(holder), names.join(", which does "))
        }
        _ if candidate() => format!("A candidate matches its group, and {owner} is one of {expected}'s."),
        (_, Some(Kind::Currying)) if facts.family(holder).contains(&check.expected) => {
            "A currying matches the role that it gives arguments to.".into()
        }
        (_, Some(Kind::Currying)) => {
            format!(
                "To learn its roles, the currying {owner} chose its candidate and ran that body. {expected} is among them."
            )
        }
        (_, Some(Kind::Group)) => {
            format!("The group {owner} answers for its candidate without parameters, which does {expected}.")
        }
        _ => format!("{expected} is among the roles of {owner}."),
    };
    explanation.say_at(depth, facts.span(holder), text);
}

fn curryings_offered(
    facts: Facts,
    explanation: &mut Explanation,
    depth: usize,
    check: &Check,
    curryings: &[TypeId],
) {
    let (class, expected, group) = (facts.name(check.class), facts.name(check.expected), group(facts, check));
    explanation.light(curryings.iter().copied());
    let rule = format!("{expected} also takes another currying of {group}, if the arguments match");
    let offer = match curryings {
        [] => format!("but {class} itself does none"),
        [only] if *only == check.class => format!("and {class} is one"),
        _ => format!("and {class} does {}", facts.names(curryings)),
    };
    explanation.say_at(depth, facts.span(check.expected), format!("{rule}, {offer}."));
    let is_rival = |role: &&TypeId| {
        !curryings.contains(role)
            && facts.history.name_of(**role).strip_prefix(&group).is_some_and(|rest| rest.starts_with('['))
    };
    for finding in &check.findings {
        if let Finding::NotAmong { roles, .. } = finding
            && let Some(&inherited) = roles.iter().find(is_rival)
            && facts.kind(check.class) == Some(Kind::Class)
            && !check.matched
        {
            let text = format!(
                "An ancestor does {}, but a subclass matches only that very currying.",
                facts.name(inherited)
            );
            explanation.say_at(depth, facts.span(inherited), text);
        }
    }
    let sigil = match (&*class, &*group) {
        ("Array" | "List", "Positional") => '@',
        ("Hash" | "Map", "Associative") => '%',
        _ => return,
    };
    if curryings.is_empty() && facts.is_builtin(check.class) {
        let of = expected.get(group.len() + 1..expected.len() - 1).unwrap_or("Int");
        let text = format!(
            "The check looks at the declared type, never at the elements. Declare it as 'my {of} {sigil}name'."
        );
        explanation.say_at(depth, None, text);
    }
}
