//! Why a lookup, a construction or a use of an attribute went as it did.

use super::sentences::{concerned, sentence};
use super::world::{World, events};
use crate::Explanation;
use crate::history::History;

use quadrinity_core::trace::{EventKind, SmopEvent};

/// A longer walk leaves out its middle.
const MOST_SENTENCES: usize = 24;

/// Each explanation, with the objects on its path.
pub fn explanations(history: &History, world: &World) -> Vec<(Explanation, Vec<u32>)> {
    let outcome = history.outcome;
    let all: Vec<(usize, &SmopEvent)> = events(outcome).collect();
    let failed = outcome.events.last().filter(|event| matches!(event.kind, EventKind::Failed { .. }));
    let is_wanted = |&(index, &(step, _)): &(usize, &(usize, &SmopEvent))| {
        let event = &outcome.events[step - 1];
        event.asked || (index + 1 == all.len() && failed.is_some_and(|failure| failure.span == event.span))
    };
    let explained = all.iter().enumerate().filter(is_wanted).filter_map(|(index, &(step, event))| {
        if let SmopEvent::SmopPileAsked { object, check, .. } = event {
            return Some(super::piles::explain(
                world,
                step,
                outcome.events[step - 1].span,
                *object,
                check.as_ref(),
            ));
        }
        let (title, reasons) = question(world, event, &all[..index], &all[index + 1..])?;
        let last_step = reasons.iter().map(|&(step, _)| step).fold(step, usize::max);
        let mut explanation =
            Explanation::new(title, sentence(world, event), outcome.events[step - 1].span, last_step);
        let skipped = MOST_SENTENCES / 2..reasons.len().saturating_sub(MOST_SENTENCES / 2);
        for (position, &(step, reason)) in reasons.iter().enumerate() {
            if !skipped.contains(&position) {
                explanation
                    .say(place(world, reason).or(outcome.events[step - 1].span), sentence(world, reason));
            } else if position == skipped.start {
                explanation.say(None, format!("{} more steps like these follow.", skipped.len()));
            }
        }
        let path = reasons.iter().flat_map(|(_, reason)| concerned(reason)).chain(concerned(event));
        Some((explanation, path.collect()))
    });
    let mut explained: Vec<_> = explained.collect();
    // The outermost call of an expression is decided last. A line of output may be owed to several statements.
    let is_line = matches!(outcome.question, Some(quadrinity_core::Question::OutputLine(_)));
    explained.sort_by_key(|(it, _)| {
        let is_choice = it.title.starts_with("Why did") || it.title.starts_with("Why is");
        (
            !is_choice,
            std::cmp::Reverse(if is_line { Some(it.step as u32) } else { it.span.map(|span| span.end) }),
        )
    });
    explained.dedup_by(|next, earlier| next.0.repeats(&earlier.0));
    let is_accounted_for = explained.first().is_some_and(|(it, _)| it.title.contains("find no method"));
    let failures = crate::explain::failures(history)
        .into_iter()
        .filter(|_| !is_accounted_for && (outcome.question.is_some()));
    explained.splice(..0, failures.map(|report| (report, Vec::new())));
    crate::explain::completed(history, explained)
}

type Steps<'a> = [(usize, &'a SmopEvent)];

/// The question that `event` answers, and the events that are its reasons.
fn question<'a>(
    world: &World,
    event: &SmopEvent,
    before: &Steps<'a>,
    after: &Steps<'a>,
) -> Option<(String, Vec<(usize, &'a SmopEvent)>)> {
    Some(match *event {
        SmopEvent::SmopLookupEnded { holder: None, builtin: true, ref name, .. }
            if matches!(&**name, "new" | "clone") =>
        {
            return None;
        }
        SmopEvent::SmopLookupEnded { invocant, ref name, holder, builtin, .. } => {
            let is_step =
                |(_, earlier): &&(usize, &SmopEvent)| matches!(earlier, SmopEvent::SmopEntryAsked { .. });
            let walk = &before[before.len() - before.iter().rev().take_while(is_step).count()..];
            let title = match holder.is_some() || builtin {
                true => format!("Why did this '{name}' run?"),
                false => format!("Why did {} find no method '{name}'?", world.title(invocant)),
            };
            (title, walk.to_vec())
        }
        SmopEvent::SmopObjectCreated { object, .. } | SmopEvent::SmopVivified { object, .. } => {
            let building = after.iter().take(1000).filter(|(_, later)| match **later {
                SmopEvent::SmopSubmethodRan { object: built, .. }
                | SmopEvent::SmopSpaceFilled { object: built, late: false, .. } => built == object,
                _ => false,
            });
            (format!("In what order was {} built?", world.title(object)), building.copied().collect())
        }
        SmopEvent::SmopPrototypeCreated { object, .. } => {
            let piled = after.iter().take(1000).filter(
                |(_, later)| matches!(**later, SmopEvent::SmopPiled { object: it, at_run_time: false, .. } if it == object),
            );
            (format!("Why has {} this pile?", world.title(object)), piled.copied().collect())
        }
        SmopEvent::SmopPiled { entry, at_run_time: true, .. } => {
            (format!("Where does {} go on the pile?", world.title(entry)), Vec::new())
        }
        SmopEvent::SmopSlotSought { ref name, .. } => (format!("Which {name} is this?"), Vec::new()),
        _ => return None,
    })
}

/// The declaration that a step is about, if that is not where it happened.
fn place(world: &World, event: &SmopEvent) -> Option<quadrinity_core::Span> {
    let (owner, name) = match event {
        SmopEvent::SmopEntryAsked { entry, name, .. }
        | SmopEvent::SmopSubmethodRan { participant: entry, name, .. } => (entry, Some(name)),
        SmopEvent::SmopSpaceFilled { participant, .. } => (participant, None),
        _ => return None,
    };
    let owner = world.things.get(owner)?;
    let definition = owner.definitions.iter().rfind(|(_, it)| Some(&it.name) == name);
    definition.and_then(|(_, it)| it.span).or(owner.span)
}
