//! Why can this type not be inherited, composed or instantiated, and why has it these flags?

use super::Explanation;
use super::facts::Facts;
use crate::explain_flag;
use crate::prose::quoted;
use crate::text::listed;
use quadrinity_core::Span;
use quadrinity_core::trace::{Archetype, Decision, TypeId};

const INHERITING: [Archetype; 2] = [Archetype::Inheritable, Archetype::Inheritalizable];
const COMPOSING: [Archetype; 2] = [Archetype::Composable, Archetype::Composalizable];

pub fn refused(
    facts: Facts,
    step: usize,
    span: Option<Span>,
    [target, refused]: [TypeId; 2],
    needed: Archetype,
) -> Explanation {
    let is_parent = INHERITING.contains(&needed);
    let (verb, word, asked) =
        if is_parent { ("inherit from", "is", INHERITING) } else { ("compose", "does", COMPOSING) };
    let title = format!("Why can {} not {verb} {}?", facts.name(target), facts.name(refused));
    let mut explanation = Explanation::new(title, String::new(), span, step);
    asking(facts, &mut explanation, &format!("'{word}'"), refused, asked);
    explanation.light([target]);
    explanation
}

pub fn not_mixed_in(facts: Facts, decision: &Decision, refused: TypeId, target: TypeId) -> Explanation {
    let title = format!("Why can {} not be mixed into {}?", facts.name(refused), facts.name(target));
    let mut explanation = Explanation::of(decision, title, String::new());
    asking(facts, &mut explanation, "Mixing in", refused, COMPOSING);
    explanation
}

fn asking(
    facts: Facts,
    explanation: &mut Explanation,
    asker: &str,
    refused: TypeId,
    [direct, indirect]: [Archetype; 2],
) {
    let (name, span) = (facts.name(refused), facts.span(refused));
    explanation.verdict =
        format!("{} is neither {} nor {}.", facts.start(refused), direct.name(), indirect.name());
    let stand_in = if direct == Archetype::Inheritable {
        "class, as a role makes its pun"
    } else {
        "role, as an enum does"
    };
    explanation.say(
        explanation.span,
        format!("{asker} asked its archetypes whether it is {}. They said no.", direct.name()),
    );
    explanation.say(
        None,
        format!(
            "Then it asked whether it is {}: whether it can make a {stand_in}. They said no.",
            indirect.name()
        ),
    );
    explanation.say(span, raised(facts, refused));
    let has = |flag| facts.record(refused).is_some_and(|record| record.info.archetypes.contains(&flag));
    let advice = match wrappers(facts, refused).last().filter(|&inner| inner != refused) {
        Some(inner) => {
            format!("Neither flag shows through a wrapper. Name what it wraps, {}.", facts.name(inner))
        }
        None if has(Archetype::Inheritable) => {
            format!("It can be inherited from, with 'is {name}'. To compose it, declare it as a role.")
        }
        None if COMPOSING.into_iter().any(has) => format!("It can be composed, with 'does {name}'."),
        None => String::new(),
    };
    if !advice.is_empty() {
        explanation.say(None, advice);
    }
    explanation.light(wrappers(facts, refused));
}

pub fn not_instantiated(facts: Facts, decision: &Decision, refused: TypeId, composed: bool) -> Explanation {
    let (name, start) = (facts.name(refused), facts.start(refused));
    let inner = wrappers(facts, refused).last().filter(|&inner| inner != refused);
    let verdict = match inner {
        Some(inner) => format!("{start} is nominalizable, not nominal: it only wraps {}.", facts.name(inner)),
        None if !composed => format!("{start} has not been composed, so its instances have no layout yet."),
        None => format!("{start} has a representation that allows no instances."),
    };
    let mut explanation = Explanation::of(decision, format!("Why can {name} not be instantiated?"), verdict);
    explanation.say(facts.span(refused), raised(facts, refused));
    if let Some(inner) = inner {
        explanation.say(
            None,
            format!(
                "A wrapper tests values, but no value has it as its type. Make one with {}.new.",
                facts.name(inner)
            ),
        );
    }
    explanation.light(wrappers(facts, refused));
    explanation
}

pub fn flags(facts: Facts, target: TypeId, span: Option<Span>) -> Explanation {
    let title = format!("Why does {} have these archetypes?", facts.name(target));
    let mut explanation = Explanation::new(title, raised(facts, target), span, facts.last_step());
    for &flag in facts.record(target).into_iter().flat_map(|record| &record.info.archetypes) {
        explanation.say(None, format!("It is {}. {}", flag.name(), explain_flag(flag)));
        let chain: Vec<TypeId> = wrappers(facts, target).collect();
        let shows_through = |pair: &&[TypeId]| {
            let found = facts.history.find(pair[0]).zip(facts.history.find(pair[1]));
            found.is_some_and(|(outer, inner)| facts.history.flags_through(outer, inner).any(|it| it == flag))
        };
        for pair in chain.windows(2).take_while(shows_through) {
            let text = format!(
                "That shows through {} from {}, which it wraps.",
                facts.name(pair[0]),
                facts.name(pair[1])
            );
            explanation.say_at(1, facts.span(pair[0]), text);
        }
    }
    if wrappers(facts, target).nth(1).is_some() {
        explanation
            .say(None, "Only generic, coercive and definite show through a wrapper. Nominal does not.");
    }
    explanation.light(wrappers(facts, target));
    explanation
}

fn raised(facts: Facts, target: TypeId) -> String {
    let Some(info) = facts.record(target).map(|record| record.info) else { return String::new() };
    let flags: Vec<String> = info.archetypes.iter().map(|flag| flag.name().to_owned()).collect();
    let flags = if flags.is_empty() {
        "no flag".into()
    } else if flags.len() > 4 {
        flags.join(", ")
    } else {
        listed(flags)
    };
    format!("Its HOW, {}, raises {flags}.", quoted(info.how.trim_start_matches("Perl6::")))
}

/// A type, what it wraps, and so on.
fn wrappers(facts: Facts, outer: TypeId) -> impl Iterator<Item = TypeId> {
    std::iter::successors(Some(outer), move |&each| facts.record(each)?.info.wraps)
        .take(facts.history.records.len())
}
