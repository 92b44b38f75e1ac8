//! Answers to "why?" about dispatch, precedence lists, layouts and slots.

use super::sentences::{access, has_moved, policy_rule, sentence};
use super::world::{Happening, Subject, World, concerned, events, kind};
use super::{dispatch, slots};
use crate::Explanation;
use crate::text::printable;
use quadrinity_core::trace::{SchemeEvent, SchemeQualifier, TypeId};
use quadrinity_core::{Question, Span};
use std::cmp::Reverse;

const MOST_EXPLANATIONS: usize = 6;
const MOST_REASONS: usize = 16;

/// Each comes with what to light.
pub fn explanations(world: &World) -> Vec<(Explanation, Vec<Subject>)> {
    let outcome = world.history.outcome;
    let is_asked = |step: usize| outcome.events[step - 1].asked;
    let reports = crate::explain::failures(world.history);
    // The decision behind a failure is the last one made at its place.
    let failure = match outcome.question {
        None => outcome.diagnostics.first().and_then(|failure| failure.span),
        Some(_) => reports.first().and_then(|report| report.span),
    };
    let cause = events(world.history).rfind(|&(_, span, event)| span == failure && is_refusal(event));

    let mut asked: Vec<Happening> = events(world.history).filter(|&(step, ..)| is_asked(step)).collect();
    // A dispatch that is explained accounts for the start of its methods.
    asked.retain(|&(step, _, event)| match (event, outcome.events[step - 1].within) {
        (SchemeEvent::GenericMethodEntered { from: None, .. }, Some(dispatch)) => {
            !is_asked(dispatch as usize + 1)
        }
        _ => true,
    });
    let width = |span: Option<Span>| match (&outcome.question, span) {
        (Some(Question::Place(place)), Some(span)) => {
            span.start.abs_diff(place.start) + span.end.abs_diff(place.end)
        }
        _ => 0,
    };
    let is_line = matches!(outcome.question, Some(Question::OutputLine(_)));
    asked.sort_by_key(|&(step, span, event)| {
        // The latest decision is nearest to the result, but a chain of methods reads best in order.
        let is_link = matches!(event, SchemeEvent::GenericMethodEntered { .. });
        (
            width(span),
            if is_line && !is_link { interest(event).max(2) } else { interest(event) },
            is_link.then_some(step),
            Reverse(step),
        )
    });

    let mut found: Vec<(Explanation, Vec<Subject>)> =
        cause.and_then(|cause| explain(world, cause)).into_iter().collect();
    if found.is_empty() {
        found.extend(reports.into_iter().map(|report| (report, Vec::new())));
    }
    for new in asked.into_iter().take(100).filter_map(|happening| explain(world, happening)) {
        if !found.iter().any(|(old, _)| new.0.repeats(old)) && found.len() < MOST_EXPLANATIONS {
            found.push(new);
        }
    }
    if found.is_empty() && outcome.question.is_some() && !is_line {
        let verdict = "No dispatch, precedence list or slot had a part in it.".into();
        found.push((
            Explanation::new("What was decided here?".into(), verdict, None, outcome.events.len()),
            Vec::new(),
        ));
    }
    crate::explain::completed(world.history, found)
}

fn is_refusal(event: &SchemeEvent) -> bool {
    match event {
        SchemeEvent::PrecedenceComputed { order, .. } => order.is_empty(),
        SchemeEvent::GenericApplied { applicable, .. } => {
            applicable.iter().all(|it| it.method.qualifier != SchemeQualifier::Primary)
        }
        SchemeEvent::SlotAccessed { refusal, .. } => refusal.is_some(),
        other => matches!(other, SchemeEvent::NextMethodMissing { .. }),
    }
}

/// The lowest is the likeliest to be what was meant.
fn interest(event: &SchemeEvent) -> u8 {
    match event {
        SchemeEvent::SlotAccessed { index, meant, .. } if index != meant => 0,
        SchemeEvent::GenericApplied { .. } | SchemeEvent::PrecedenceComputed { .. } => 1,
        SchemeEvent::InstanceFilled { .. } => 3,
        SchemeEvent::RecordTypeDescribed { .. } | SchemeEvent::GenericMethodAdded { .. } => 4,
        _ => 2,
    }
}

fn explain(world: &World, (step, span, event): Happening) -> Option<(Explanation, Vec<Subject>)> {
    use SchemeEvent::*;
    let mut it = Explanation::new(String::new(), sentence(world, event), span, step);
    let mut lit = concerned(event);
    let all = &world.history.outcome.events;
    let enclosing = all[step - 1].within.and_then(|within| kind(all.get(within as usize)?));
    it.title = match event {
        GenericApplied { generic, arguments, .. } => {
            dispatch::give_reasons(world, event, &mut it);
            lit.extend(arguments.iter().flatten().copied().map(Subject::Class));
            format!("Which methods does {} run?", world.call(&generic.name, arguments))
        }
        GenericMethodEntered { method, from, .. } => {
            dispatch::give_reasons(world, enclosing?, &mut it);
            match from {
                Some(from) => format!("Where does call-next-method in {} lead?", world.method(from)),
                None => format!("Why does {} run?", world.method(method)),
            }
        }
        NextMethodMissing { from, .. } => {
            let is_primary = from.qualifier == SchemeQualifier::Primary;
            it.say(
                from.span,
                if is_primary {
                    "It is the last primary method in line."
                } else {
                    "Before and after methods never have one."
                },
            );
            dispatch::give_reasons(world, enclosing?, &mut it);
            "Why does call-next-method fail?".into()
        }
        PrecedenceComputed { class, merged, order, blocked, .. } => {
            explain_merge(world, *class, merged, order, blocked, &mut it);
            format!(
                "Why does {} have {} precedence list?",
                world.name(*class),
                if order.is_empty() { "no" } else { "this" }
            )
        }
        SlotsComputed { class, policy, slots, .. } if !slots.is_empty() => {
            let precedence = world.classes.get(class)?.precedence;
            it.say(span, format!("Its precedence list is {}.", world.list(precedence)));
            it.say(None, policy_rule(*policy));
            for (index, slot) in slots.iter().enumerate().take(MOST_REASONS) {
                it.say_at(
                    1,
                    world.span(slot.owner),
                    format!(
                        "Index {index} is {}: {}.",
                        slot.name,
                        slots::facts(world, Some(*policy), slot, index)
                    ),
                );
            }
            if slots.iter().enumerate().any(|(index, slot)| has_moved(slot, index)) {
                it.say(
                    None,
                    "A slot that moved is still found by name, but not through the class that declared it.",
                );
            }
            lit.extend(precedence.iter().copied().map(Subject::Class));
            format!("Why are the slots of {} in this order?", world.name(*class))
        }
        InstanceFilled { class, slots, .. } if !slots.is_empty() => {
            it.verdict = "Each slot is filled on its own, in order of index.".into();
            for (filling, index) in slots.iter().zip(0..).take(MOST_REASONS) {
                let slot = world.slot(*class, Some(index))?;
                it.say(
                    world.span(slot.owner),
                    format!("Index {index}, {}, {}.", slot.name, slots::source(world, slot, filling.source)),
                );
            }
            format!("Where do the values in a new {} come from?", world.name(*class))
        }
        SlotAccessed { class, name, write, .. } => {
            it.verdict = access(world, event);
            explain_access(world, event, &mut it);
            format!(
                "Which slot does {} {name} of this {} reach?",
                if *write { "writing" } else { "reading" },
                world.name(*class)
            )
        }
        RecordTypeDescribed { class, .. } => {
            it.say(span, "The type's name holds the class, whose metaclass is <record-type-meta>, so methods can specialize on it.");
            format!("Why is the record type {} a class?", world.name(*class))
        }
        GenericMethodAdded { method, replaced, .. } => {
            it.say(span, dispatch::part_of(method.qualifier));
            if let Some(replaced) = replaced {
                it.say(replaced.span, "The earlier method never runs again.");
            }
            "What does this method add?".into()
        }
        _ => return None,
    };
    for text in it.sentences.iter_mut().map(|it| &mut it.text).chain([&mut it.title, &mut it.verdict]) {
        *text = printable(text);
    }
    Some((it, lit))
}

fn explain_merge(
    world: &World,
    class: TypeId,
    merged: &[Vec<TypeId>],
    order: &[TypeId],
    blocked: &[TypeId],
    it: &mut Explanation,
) {
    // The last list is the direct superclasses. Each other is the precedence list of its head.
    let named = |index: usize| match merged[index].first().filter(|_| index + 1 < merged.len()) {
        Some(&head) => (world.span(head), format!("the precedence list of {}", world.name(head))),
        None => (world.span(class), format!("the list of superclasses of {}", world.name(class))),
    };
    let ordering = |first: TypeId, second: TypeId| {
        merged
            .iter()
            .position(|list| list.iter().skip_while(|&&id| id != first).skip(1).any(|&id| id == second))
    };
    it.say(None, "C3 puts the class first, and then merges these lists, keeping the order within each.");
    for (index, list) in merged.iter().enumerate().take(MOST_REASONS) {
        let (span, name) = named(index);
        it.say_at(1, span, format!("{} is {name}.", world.list(list)));
    }
    let neighbours = order
        .windows(2)
        .skip(1)
        .map(|pair| (pair[0], pair[1]))
        .filter(|pair| world.classes.contains_key(&pair.1));
    let waiting = blocked.iter().take(MOST_REASONS).filter_map(|&second| {
        Some((*blocked.iter().find(|&&first| ordering(first, second).is_some())?, second))
    });
    for (first, second) in neighbours.chain(waiting).take(MOST_REASONS) {
        let (span, reason) = match ordering(first, second).map(named) {
            Some((span, name)) => (span, format!("in {name}")),
            None => (None, "because it is in an earlier list, and no list holds both".into()),
        };
        it.say(span, format!("{} comes before {} {reason}.", world.name(first), world.name(second)));
    }
    if order.is_empty() {
        it.say(None, "No one order can keep all of these.");
    }
}

fn explain_access(world: &World, event: &SchemeEvent, it: &mut Explanation) {
    let &SchemeEvent::SlotAccessed { class, through, ref name, index, meant, .. } = event else { return };
    it.say(
        it.span,
        match through {
            Some(through) => format!(
                "The index comes from the layout of {}, and is applied to the instance unchanged.",
                world.name(through)
            ),
            None => format!(
                "Access by name takes the last slot called {name} in the layout of the instance's own class."
            ),
        },
    );
    let Some(own) = world.classes.get(&class) else { return };
    let layout = super::world::in_brackets(own.slots.iter().map(|slot| slot.name.clone()));
    it.say(own.span, format!("The layout of {} is {layout}.", world.name(class)));
    let relevant = own
        .slots
        .iter()
        .enumerate()
        .filter(|&(place, slot)| slot.name == *name || index == Some(place as u32));
    for (place, slot) in relevant.take(MOST_REASONS) {
        it.say_at(
            1,
            world.span(slot.owner),
            format!("Index {place} is {}: {}.", slot.name, slots::facts(world, own.policy, slot, place)),
        );
    }
    if let Some(policy) = own.policy.filter(|_| index != meant) {
        it.say(None, policy_rule(policy));
        it.say(None, format!("Its precedence list is {}, so other slots were placed ahead of {name}. Nothing makes up for that, but slot-ref by name is not affected.", world.list(own.precedence)));
    }
}
