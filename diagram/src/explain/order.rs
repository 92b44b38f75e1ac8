//! Why this MRO, or why is there none?

use super::facts::{Facts, MOST_ITEMS};
use super::{Explanation, identity};
use crate::Relation;
use crate::history::Origin;
use quadrinity_core::Span;
use quadrinity_core::trace::{Blocked, Decision, DecisionKind, Round, TypeId};

pub fn explain(facts: Facts, target: TypeId, span: Option<Span>, mro: &[TypeId]) -> Explanation {
    let name = facts.name(target);
    let mro = facts.mro(target).unwrap_or(mro);
    let mut explanation =
        Explanation::new(format!("Why this MRO for {name}?"), String::new(), span, facts.last_step());
    if mro.is_empty() || facts.is_role(target) {
        explanation.verdict =
            format!("{} is not a finished class, so it has no order of ancestors.", facts.start(target));
        explanation.light([target]);
        return explanation;
    }
    explanation.verdict = format!("The order is {}.", facts.order(mro));
    explanation.light(mro.iter().copied());
    if facts.is_builtin(target) {
        explanation.say(None, format!("{name} is built in, with these ancestors."));
    }

    // A line of only parents leads to the class, if any, whose merge settled the rest.
    let mut class = target;
    for _ in 0..MOST_ITEMS {
        let parents = facts.linked(class, Relation::Is);
        if let Some(text) = identity::made_class(facts, class).filter(|_| class == target) {
            explanation.say(facts.span(class), text);
        }
        parents
            .iter()
            .take(MOST_ITEMS)
            .for_each(|&parent| parent_source(facts, &mut explanation, class, parent));
        let [parent] = parents[..] else { break };
        if facts.record(parent).is_some_and(|record| record.is_default_type()) {
            explanation.say(
                facts.span(class),
                format!("{} names no other parent, so Any and Mu follow it.", facts.name(class)),
            );
            return explanation;
        }
        let text = format!(
            "{} has the one parent {}, whose own MRO follows it.",
            facts.name(class),
            facts.name(parent)
        );
        explanation.say(facts.span(class), text);
        class = parent;
    }
    let merge = facts.history.outcome.decisions.iter().rev().find_map(|decision| match &decision.kind {
        DecisionKind::Merged { target, orders, rounds, .. } if *target == class => Some((orders, rounds)),
        _ => None,
    });
    if let Some((orders, rounds)) = merge {
        merging(facts, &mut explanation, class, orders, rounds);
    }
    explanation
}

/// Says where a parent came from, unless the class simply names it.
fn parent_source(facts: Facts, explanation: &mut Explanation, class: TypeId, parent: TypeId) {
    let (child, name) = (facts.name(class), facts.name(parent));
    if let Origin::Punned { .. } = facts.origin(parent) {
        let text = format!(
            "The role {name} is not inheritable but is inheritalizable, so {child} inherits from its pun."
        );
        explanation.say(facts.span(class), text);
    }
    let mut roles = facts.linked(class, Relation::Composes).into_iter();
    if let Some(role) = roles.find(|&role| facts.linked(role, Relation::Is).contains(&parent)) {
        let text = format!(
            "The role {} has the parent {name}, and composing hands that on to {child}. The role itself is no ancestor.",
            facts.name(role)
        );
        explanation.say(facts.span(facts.asked_for(role)), text);
        explanation.light(facts.family(role));
    }
}

/// The merge that could not be finished.
pub fn stuck(
    facts: Facts,
    decision: &Decision,
    target: TypeId,
    orders: &[Vec<TypeId>],
    rounds: &[Round],
) -> Explanation {
    let name = facts.name(target);
    let blocked = rounds.last().filter(|round| round.taken.is_none()).map_or(&[][..], |round| &round.blocked);
    let classes: Vec<TypeId> = blocked.iter().map(|blocked| blocked.class).collect();
    let verdict = match classes.len() {
        0 => "Its parents ask for opposite orders, so the C3 merge is stuck.".into(),
        _ => format!("The C3 merge is stuck: each of {} must wait for another.", facts.names(&classes)),
    };
    let mut explanation = Explanation::of(decision, format!("Why does {name} have no MRO?"), verdict);
    explanation
        .light(classes.into_iter().chain([target]).chain(orders.last().into_iter().flatten().copied()));
    merging(facts, &mut explanation, target, orders, rounds);

    // A parent that another parent inherits from, and that is listed before that one.
    let parents = orders.last().map_or(&[][..], |parents| &parents[..]);
    let early = parents.iter().enumerate().find_map(|(index, parent)| {
        let child = orders[..orders.len() - 1].iter().skip(index + 1).find(|order| order.contains(parent))?;
        Some((facts.name(*parent), facts.name(*child.first()?)))
    });
    let advice = match early {
        Some((parent, child)) => {
            format!("List {child} before {parent}, or leave {parent} out, since {child} inherits from it.")
        }
        None => "Make the ancestors list their shared parents in the same order.".into(),
    };
    explanation.say(facts.span(target), advice);
    explanation
}

fn merging(
    facts: Facts,
    explanation: &mut Explanation,
    class: TypeId,
    orders: &[Vec<TypeId>],
    rounds: &[Round],
) {
    let name = facts.name(class);
    let source = |order: usize| match orders.get(order).and_then(|order| order.first()) {
        Some(&parent) if order + 1 < orders.len() => {
            (facts.span(parent), format!("the MRO of {}", facts.name(parent)))
        }
        _ => (facts.span(class), format!("the parents of {name}")),
    };
    let rule = format!(
        "{name} comes first. C3 then merges these lists, each time taking the first head that no list has further back."
    );
    explanation.say(facts.span(class), rule);
    for (index, order) in orders.iter().enumerate().take(MOST_ITEMS) {
        let (span, source) = source(index);
        explanation.say_at(1, span, format!("T{}: {}.", &source[1..], facts.order(order)));
    }

    let waits = |&Blocked { class, behind, order, .. }: &Blocked| {
        format!(
            "{} must wait, being behind {} in {}",
            facts.name(class),
            facts.name(behind),
            source(order as usize).1
        )
    };
    let runs: Vec<&[Round]> = rounds.chunk_by(|_, next| next.blocked.is_empty()).collect();
    for run in &runs[runs.len().saturating_sub(2 * MOST_ITEMS)..] {
        let taken: Vec<TypeId> = run.iter().filter_map(|round| round.taken).collect();
        let blocked = &run[0].blocked;
        let reasons: Vec<String> = blocked.iter().take(MOST_ITEMS).map(waits).collect();
        match (taken.first(), reasons.is_empty()) {
            (Some(&next), true) => {
                explanation.say(facts.span(next), format!("It takes {}.", facts.order(&taken)))
            }
            (Some(&next), false) => explanation
                .say(facts.span(next), format!("{}. It takes {}.", reasons.join("; "), facts.order(&taken))),
            (None, _) => {
                explanation.say(None, "No head can be taken.");
                for (blocked, reason) in blocked.iter().zip(reasons) {
                    explanation.say_at(1, source(blocked.order as usize).0, reason + ".");
                }
            }
        }
    }
}
