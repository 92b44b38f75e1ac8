//! A generic function's card, and the reasons for a dispatch.

use super::MOST_VERSIONS;
use super::world::{Happening, World};
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Explanation, Inspection, Kind, LineStyle};
use quadrinity_core::trace::{
    SchemeCandidate, SchemeEvent, SchemeMethod, SchemeQualifier, SchemeSpecializer,
};
use std::collections::BTreeMap;

const MOST_METHODS: usize = 12;

/// Each method has beside it what the latest call made of it.
pub fn card(world: &World, name: &str, happenings: &[Happening]) -> (Card, Inspection) {
    let (first_step, span, first) = happenings[0];
    let mut methods: BTreeMap<u32, (Row, Entry)> = BTreeMap::new();
    let mut calls: Vec<(usize, Vec<Row>)> = Vec::new();
    let known = |methods: &mut BTreeMap<u32, (Row, Entry)>, method: &SchemeMethod, step| {
        methods.entry(method.id).or_insert_with(|| {
            let text = world.method(method);
            let code = format!("{name} {text}");
            match method.span {
                Some(_) => (
                    Cell::new(text, LineStyle::Plain, step).of_member(name).into(),
                    Entry::new(code, "", step).at(method.span).of_member(name),
                ),
                None => (Cell::new(text, LineStyle::Faint, step).into(), Entry::new(code, "built in", step)),
            }
        });
    };
    for &(step, _, event) in happenings {
        match event {
            SchemeEvent::GenericMethodAdded { method, replaced, .. } => {
                known(&mut methods, method, step);
                if let Some((row, entry)) = replaced.as_ref().and_then(|old| methods.get_mut(&old.id)) {
                    remark(row, Some(Cell::new("replaced", LineStyle::Faint, step)), step);
                    entry.remark = format!("replaced at step {step}");
                }
            }
            SchemeEvent::GenericApplied { arguments, applicable, rejected, .. }
                if calls.len() <= MOST_VERSIONS =>
            {
                let is_followed = calls.len() < MOST_VERSIONS;
                let call = if is_followed { world.call(name, arguments) } else { "too many to show".into() };
                calls.push((step, vec![Cell::new(call, LineStyle::Plain, step).into()]));
                let fitting = applicable
                    .iter()
                    .zip(1..)
                    .map(|(it, place)| (it, format!("#{place} in line"), LineStyle::Gained));
                let others = rejected.iter().map(|it| match it.argument {
                    Some(argument) => (it, format!("not for argument {}", argument + 1), LineStyle::Faint),
                    None => (it, "other arity".into(), LineStyle::Faint),
                });
                for (SchemeCandidate { method, .. }, text, style) in fitting.chain(others) {
                    known(&mut methods, method, step);
                    let cell = is_followed.then(|| Cell::new(text, style, step));
                    methods.entry(method.id).and_modify(|(row, _)| remark(row, cell, step));
                }
            }
            SchemeEvent::GenericMethodEntered { method, .. } => {
                methods.entry(method.id).and_modify(|(row, _)| row.main.lit_at.push(step));
            }
            _ => {}
        }
    }
    let (rows, entries): (Vec<Row>, Vec<Entry>) = methods.into_values().unzip();
    let mut card = Card::new(Kind::Function, "generic function", name, first_step);
    card.add_part("methods", rows, MOST_METHODS);
    card.add_changing_part("latest call", calls, 2);
    let (origin, span) = match first {
        SchemeEvent::GenericDefined { .. } => ("Defined by the program.", span),
        _ => ("Built in. The program adds methods to it.", None),
    };
    let inspection = Inspection { how: "<generic>".into(), ..Inspection::new(name, origin, span) };
    (card, inspection.with_section("Methods", entries))
}

fn remark(row: &mut Row, cell: Option<Cell>, step: usize) {
    if let Some(last) = row.remarks.last_mut() {
        last.until = Some(step);
    }
    row.remarks.extend(cell);
}

pub fn part_of(qualifier: SchemeQualifier) -> &'static str {
    match qualifier {
        SchemeQualifier::Around => "Around methods wrap all the others, the most specific outermost.",
        SchemeQualifier::Before => {
            "Every before method runs ahead of the primary one, the most specific first."
        }
        SchemeQualifier::Primary => {
            "The most specific primary method gives the result. Each later one runs only through call-next-method."
        }
        SchemeQualifier::After => {
            "Every after method runs once the primary one has returned, the most specific last."
        }
    }
}

/// Says how the methods were sorted in `event`, and why the others were left out.
pub fn give_reasons(world: &World, event: &SchemeEvent, explanation: &mut Explanation) {
    let SchemeEvent::GenericApplied { arguments, applicable, rejected, .. } = event else { return };
    let decides = |index: u32| applicable.iter().chain(rejected).any(|it| it.argument == Some(index));
    for (order, index) in
        arguments.iter().zip(0..).filter(|&(_, index)| index == 0 || decides(index)).take(MOST_METHODS)
    {
        let span = order.first().and_then(|&class| world.span(class));
        explanation.say(
            span,
            format!("The class of argument {} has the precedence list {}.", index + 1, world.list(order)),
        );
    }
    for group in applicable.chunk_by(|one, other| one.method.qualifier == other.method.qualifier) {
        let qualifier = group[0].method.qualifier;
        explanation.say(None, part_of(qualifier));
        for (place, candidate) in group.iter().enumerate().take(MOST_METHODS) {
            let rival = group.get(if qualifier == SchemeQualifier::After {
                place + 1
            } else {
                place.wrapping_sub(1)
            });
            let reason = rival.map_or("is the most specific".into(), |rival| {
                format!(
                    "is less specific than {}: {}",
                    world.method(&rival.method),
                    outranked(world, candidate, rival)
                )
            });
            explanation.say_at(
                1,
                candidate.method.span,
                format!("{} {reason}.", world.method(&candidate.method)),
            );
        }
    }
    for SchemeCandidate { method, argument, .. } in rejected.iter().take(MOST_METHODS) {
        let reason =
            match argument.and_then(|index| Some((index + 1, method.specializers.get(index as usize)?))) {
                Some((place, SchemeSpecializer::Class(class))) => {
                    format!("argument {place} is no {}", world.name(*class))
                }
                Some((place, SchemeSpecializer::Eql(value))) => format!("argument {place} is not {value}"),
                None => "it takes another number of arguments".into(),
            };
        explanation.say(method.span, format!("{} does not apply: {reason}.", world.method(method)));
    }
}

fn outranked(world: &World, loser: &SchemeCandidate, winner: &SchemeCandidate) -> String {
    let specializers = loser.argument.and_then(|index| {
        let [ours, theirs] = [loser, winner].map(|it| it.method.specializers.get(index as usize));
        Some((index + 1, world.specializer(ours?), theirs?))
    });
    match specializers {
        Some((place, _, SchemeSpecializer::Eql(_))) => format!("for argument {place}, eql beats any class"),
        Some((place, ours, theirs)) => {
            format!("for argument {place}, {} comes before {ours}", world.specializer(theirs))
        }
        None => "that one leaves fewer arguments to a rest parameter".into(),
    }
}
