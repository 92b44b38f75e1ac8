//! Runs one model's program, and reads its output and trace back into the source's names.

use super::hierarchy::Hierarchy;
use super::names::Names;
use super::programs::{Dialect, Listing, Plan, Roles, Standing};
use super::table::GeneratedProgram;
use super::{Runner, enumerated};
use crate::models::{Declaration, declaration};
use quadrinity_core::trace::{EventKind, ParrotEvent, SchemeEvent, TypeId};
use quadrinity_core::{DiagnosticKind, Model, Outcome, Status};
use std::collections::BTreeMap;

pub struct Run {
    pub program: GeneratedProgram,
    pub dialect: Dialect,
    pub status: Status,
    pub standings: Vec<Standing>,
    /// One for each type of the hierarchy.
    pub findings: Vec<Findings>,
    pub policy: quadrinity_core::SlotPolicy,
    names: Names,
    /// Why the program did not reach its end.
    failure: Option<String>,
}

/// What a run showed of one type. Whatever it did not get to is absent.
#[derive(Clone, Default)]
pub struct Findings {
    pub refusal: Option<String>,
    /// The hierarchy's own types, and then the names of the built-in ones.
    pub order: Option<(Vec<usize>, Vec<String>)>,
    pub answers: BTreeMap<usize, Answer>,
    pub slots: Option<Vec<Slot>>,
    /// The line of the output that has each topic, such as `order`, and each method by its index.
    pub lines: BTreeMap<String, u32>,
}

#[derive(Clone, PartialEq)]
pub enum Answer {
    From(usize),
    BuiltIn,
    Missing,
    Fails(String),
}

#[derive(Clone)]
pub struct Slot {
    pub owner: usize,
    pub attribute: usize,
    /// The types whose attributes of that name were dropped for it, or merged into it.
    pub absorbed: Vec<usize>,
}

/// Only a run tells which declarations the model refuses. Each one that it does is guarded, and the
/// program is written and run again.
pub fn find(model: Model, hierarchy: &Hierarchy, runner: &mut Runner) -> Run {
    let Declaration { dialect, face, .. } = *declaration(model);
    let names = (dialect.names)(hierarchy, runner);
    let mut standings = vec![Standing::Plain; hierarchy.types.len()];
    loop {
        let listing = (dialect.write)(&Plan { hierarchy, names: &names, standings: &standings });
        let outcome = runner.run(model, &listing.text);
        if let Some(refused) = refused_declaration(&outcome, &listing) {
            guard(refused, dialect, hierarchy, &mut standings);
            continue;
        }
        let mut findings = read_output(&outcome.output, &names, dialect);
        read_trace(&outcome, &names, &mut findings);
        let failure = outcome.diagnostics.into_iter().find(|it| it.kind != DiagnosticKind::Warning);
        let title = face.title.into();
        let program = GeneratedProgram { model, title, source: listing.text, output: outcome.output };
        return Run {
            program,
            dialect,
            status: outcome.status,
            standings,
            findings,
            policy: runner.options.slots,
            names,
            failure: failure.map(|it| it.message),
        };
    }
}

fn refused_declaration(outcome: &Outcome, listing: &Listing) -> Option<usize> {
    let span = outcome.diagnostics.iter().find(|it| it.kind == DiagnosticKind::Error)?.span?;
    listing.places.iter().find(|(_, place)| place.contains(&(span.start as usize))).map(|&(index, _)| index)
}

fn guard(refused: usize, dialect: Dialect, hierarchy: &Hierarchy, standings: &mut [Standing]) {
    standings[refused] = Standing::Guarded;
    for (index, it) in hierarchy.types.iter().enumerate().skip(refused + 1) {
        let has_parents = !it.is_role || dialect.roles == Roles::Whole;
        let parents = it.parents.iter().filter(|_| has_parents);
        let cause = parents.chain(&it.roles).find_map(|&needed| match standings[needed] {
            Standing::Plain => None,
            Standing::Guarded => Some(needed),
            Standing::Skipped(cause) => Some(cause),
        });
        standings[index] = cause.map_or(standings[index], Standing::Skipped);
    }
}

fn position(names: &[String], name: &str) -> Option<usize> {
    names.iter().position(|it| it == name.trim_matches(['<', '>']))
}

fn read_output(output: &str, names: &Names, dialect: Dialect) -> Vec<Findings> {
    let mut all = vec![Findings::default(); names.types.len()];
    let mut current = None;
    // A limit may have cut the last line short.
    for (number, line) in (1..).zip(output.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'))) {
        if let Some(name) = line.strip_prefix("class ").or(line.strip_prefix("role ")) {
            current = position(&names.types, name);
        }
        let (Some(index), Some((topic, value))) = (current, line.trim_start().split_once(": ")) else {
            continue;
        };
        let (findings, words) = (&mut all[index], value.trim_matches(['(', ')']).split_whitespace());
        findings.lines.insert(topic.into(), number);
        match topic {
            "refused" => findings.refusal = Some(value.into()),
            "order" => {
                let own = words.clone().filter_map(|word| position(&names.types, word));
                let built_in = words.filter(|word| position(&names.types, word).is_none());
                findings.order = Some((own.collect(), built_in.map(String::from).collect()));
            }
            "slots" if dialect.prints_owners => {
                findings.slots = words
                    .map(|word| word.split_once('.').and_then(|(owner, name)| slot(names, owner, name)))
                    .collect();
            }
            _ => {
                let method = topic.strip_prefix("method ").and_then(|name| position(&names.methods, name));
                findings.lines.extend(method.map(|method| (method.to_string(), number)));
                findings.answers.extend(method.map(|method| (method, answer(value, names))));
            }
        }
    }
    all
}

fn answer(value: &str, names: &Names) -> Answer {
    match (value.strip_prefix("fails: "), position(&names.types, value)) {
        (Some(message), _) => Answer::Fails(message.into()),
        (_, Some(owner)) => Answer::From(owner),
        _ if value == "-" => Answer::Missing,
        _ => Answer::BuiltIn,
    }
}

fn slot(names: &Names, owner: &str, name: &str) -> Option<Slot> {
    let (owner, attribute) = (position(&names.types, owner)?, position(&names.attributes, name)?);
    Some(Slot { owner, attribute, absorbed: vec![] })
}

fn read_trace(outcome: &Outcome, names: &Names, all: &mut [Findings]) {
    let name = |id: &TypeId| outcome.types.iter().find(|it| it.id == *id).map_or("", |it| &it.name);
    for event in &outcome.events {
        let (class, slots) = match &event.kind {
            EventKind::Parrot(ParrotEvent::PmcObjectMade { class, slots, .. }) => {
                (class, slots.iter().map(|(owner, attribute)| slot(names, name(owner), attribute)).collect())
            }
            EventKind::Scheme(SchemeEvent::SlotsComputed { class, slots, .. }) => {
                let described = slots.iter().map(|it| {
                    let absorbed =
                        it.absorbed.iter().filter_map(|id| position(&names.types, name(id))).collect();
                    Some(Slot { absorbed, ..slot(names, name(&it.owner), &it.name)? })
                });
                (class, described.collect())
            }
            _ => continue,
        };
        if let Some(index) = position(&names.types, name(class)) {
            all[index].slots = slots;
        }
    }
}

impl Run {
    pub fn notes(&self, hierarchy: &Hierarchy) -> Vec<String> {
        let title = &self.program.title;
        let mut notes = Vec::from_iter(
            self.failure.iter().map(|why| format!("The {title} program did not finish: {why}")),
        );
        let changes = self.names.changes(hierarchy);
        let opening = self.dialect.spelling_note.filter(|_| !changes.is_empty());
        notes.extend(opening.map(|opening| format!("{opening} {}.", enumerated(&changes))));
        if self.program.model != Model::Raku {
            return notes;
        }
        // What was left out may be just what makes Raku refuse a class, or accept it.
        for (it, findings) in hierarchy.types.iter().zip(&self.findings) {
            let label = &it.label;
            notes.extend(match &it.refusal {
                Some(why) if findings.order.is_some() => Some(format!(
                    "Raku refuses {label} as you wrote it, for a reason that is left out here: {why}"
                )),
                None if findings.refusal.is_some() => Some(format!(
                    "Raku accepts {label} as you wrote it, and refuses it only without what is left out."
                )),
                _ => None,
            });
        }
        notes
    }
}
