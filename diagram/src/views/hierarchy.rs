//! Classes and roles as a program declares them, with the place that each method comes from.
//!
//! One node stands for a role declaration: its candidate, its concretizations and, where they can
//! mean no other, its group and curryings.

use super::{Selection, blank_card, member_cell, types_with};
use crate::geometry::CELL_COLUMNS;
use crate::history::{History, Link, Origin, Transfer, Type};
use crate::members::{Inherited, Table};
use crate::prose::{
    inherited_fate, inherited_source, is_arrival, is_problem, listed_inheritance, provenance,
};
use crate::sketch::Manner;
use crate::sketch::card::{Card, Cell, Row};
use crate::text::{columns, shortened};
use crate::{Kind, LineStyle, Options, Relation, View};
use quadrinity_core::trace::{Archetype, EventKind, MigrationResult};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 9;
const MOST_ORDER_LINES: usize = 3;

pub fn select(history: &History, options: &Options) -> Selection {
    let drawn_as = drawn_as(history);
    let choices = choices(history);
    let mut links = Vec::new();
    for link in &history.links {
        let is_shown = match link.relation {
            // A concretization's parents and roles are filled in for one class, not for the role.
            Relation::Is | Relation::Does if history[link.from].kind == Kind::Concretization => false,
            Relation::Is => options.builtins || !history[link.to].is_default_type(),
            Relation::SearchedBefore => options.builtins,
            Relation::Does | Relation::PunOf | Relation::MadeFrom | Relation::Refused => true,
            _ => false,
        };
        if !is_shown {
            continue;
        }
        let (from, to) = (drawn_as[link.from], drawn_as[link.to]);
        let via = (history[link.to].kind == Kind::Currying).then_some(link.to);
        let chosen = choices.get(&(from, history.uncurried(link.to)));
        let chosen = chosen.into_iter().flatten().filter(|choice| choice.is_for(history, link.to));
        let mut ends: Vec<(Type, usize)> = chosen.map(|choice| (choice.candidate, choice.step)).collect();
        if history[to].kind != Kind::Group || ends.is_empty() {
            ends = vec![(to, link.step)];
        }
        for (to, step) in ends {
            let step = step.max(link.step).max(history[from].step).max(history[to].step);
            links.push(Link { from, to, step, via, ..*link });
        }
    }
    // A pun also does its role, which one arrow says well enough.
    let mut punned = vec![None; history.records.len()];
    links
        .iter()
        .filter(|link| link.relation == Relation::PunOf)
        .for_each(|link| punned[link.from] = Some(link.to));
    // A group is drawn only if it was asked for and no choice was made.
    let mut is_undecided = vec![false; history.records.len()];
    links.iter().for_each(|link| is_undecided[link.to] = true);
    links.retain(|link| link.relation != Relation::Does || punned[link.from] != Some(link.to));
    let memberships = history.links.iter().filter(|link| link.relation == Relation::CandidateOf);
    links.extend(memberships.filter(|link| drawn_as[link.to] == link.to && is_undecided[link.to]));
    mark_failures(history, &drawn_as, &mut links);

    let types = types_with(history, &links, |each| {
        let record = &history[each];
        let is_declared = matches!(record.kind, Kind::Candidate | Kind::Class | Kind::Enum | Kind::Custom);
        drawn_as[each] == each && ((is_declared && !record.is_background()) || record.failed_at.is_some())
    });
    let notes = types.is_empty().then(|| "This run made no roles and no classes.".to_owned());
    let manner = Manner { points_upward: true, most_named: 26, opens_steps: false, spells_roles_out: false };
    Selection {
        types,
        links,
        drawn_as,
        manner,
        card,
        head: |_, subject| subject,
        notes: notes.into_iter().collect(),
    }
}

fn drawn_as(history: &History) -> Vec<Type> {
    let mut candidates: Vec<Vec<Type>> = vec![Vec::new(); history.records.len()];
    for link in history.links.iter().filter(|link| link.relation == Relation::CandidateOf) {
        candidates[link.to].push(link.from);
    }
    let stand_in = |subject: Type| {
        let role = history.uncurried(subject);
        match (history[subject].origin, &candidates[role][..]) {
            (Origin::Specialized { candidate, .. }, _) | (_, &[candidate]) => candidate,
            _ => role,
        }
    };
    (0..history.records.len()).map(stand_in).collect()
}

/// A candidate that was specialized because `asked` was to be composed.
struct Choice {
    asked: Type,
    candidate: Type,
    step: usize,
}

impl Choice {
    /// A role that does `R[T]` asks for another currying each time that `T` is filled in.
    fn is_for(&self, history: &History, declared: Type) -> bool {
        self.asked == declared || history[declared].info.archetypes.contains(&Archetype::Generic)
    }
}

/// By the class or candidate that asked, and the group that it asked.
fn choices(history: &History) -> BTreeMap<(Type, Type), Vec<Choice>> {
    let mut asked_for = vec![None; history.records.len()];
    for event in &history.outcome.events {
        if let EventKind::Specialized { role, concretization, .. } = event.kind
            && let Some(concretization) = history.find(concretization)
        {
            asked_for[concretization] = history.find(role);
        }
    }
    let candidate_of = |subject: Type| match history[subject].origin {
        Origin::Specialized { candidate, .. } => candidate,
        _ => subject,
    };
    let mut choices: BTreeMap<_, Vec<Choice>> = BTreeMap::new();
    for link in history.links.iter().filter(|link| link.relation == Relation::Composes) {
        if let Some(asked) = asked_for[link.to] {
            let choice = Choice { asked, candidate: candidate_of(link.to), step: history[link.to].step };
            choices.entry((candidate_of(link.from), history.uncurried(asked))).or_default().push(choice);
        }
    }
    choices
}

fn mark_failures(history: &History, drawn_as: &[Type], links: &mut [Link]) {
    for failed in
        history.links.iter().filter(|link| link.relation == Relation::Composes && link.failed_at.is_some())
    {
        let ends = (drawn_as[failed.from], drawn_as[failed.to]);
        for link in links.iter_mut().filter(|link| (link.from, link.to) == ends) {
            link.failed_at = failed.failed_at;
        }
    }
}

fn card(history: &History, tables: &[Table], subject: Type) -> Card {
    let record = &history[subject];
    let (mut own, mut accessors) = (Vec::new(), Vec::new());
    for &(step, member) in &record.members {
        match history.attribute_from_role(subject, member) {
            Some(transfer) => accessors.push(Row {
                main: member_cell("", member, LineStyle::Gained, step),
                remarks: vec![Cell::new(provenance(history, transfer), LineStyle::Faint, step)],
            }),
            None => own.push(member_cell("", member, LineStyle::Plain, step).into()),
        }
    }
    let from_roles = record.incoming.iter().filter_map(|each| role_row(history, each)).chain(accessors);
    let inherited = listed_inheritance(tables, subject).into_iter().map(|each| inherited_row(history, &each));

    let mut card = blank_card(history, subject, View::Hierarchy);
    card.add_part(if record.kind == Kind::Candidate { "members" } else { "own" }, own, MOST_ROWS);
    card.add_part("from roles", from_roles.collect(), MOST_ROWS);
    card.add_part("inherited", inherited.collect(), MOST_ROWS);
    card.add_part("MRO", order_rows(history, subject), MOST_ORDER_LINES);
    card
}

fn role_row(history: &History, transfer: &Transfer) -> Option<Row> {
    let (sign, style, remark_style) = match transfer.migration.result {
        _ if is_problem(history, transfer) => ("✗ ", LineStyle::Problem, LineStyle::Problem),
        _ if is_arrival(transfer) => ("", LineStyle::Gained, LineStyle::Faint),
        MigrationResult::Overridden => ("", LineStyle::Struck, LineStyle::Faint),
        MigrationResult::Shared => return None,
        _ => ("", LineStyle::Faint, LineStyle::Faint),
    };
    let main = member_cell(sign, &transfer.migration.member, style, transfer.step);
    // The members of a role that an enum made are declared in no role, so the one that brings them is named.
    let origin = history.find(transfer.migration.member.origin);
    let remark =
        if is_arrival(transfer) && origin.is_none_or(|origin| history[origin].kind != Kind::Candidate) {
            format!("from {}", history[transfer.concretization].name)
        } else {
            provenance(history, transfer)
        };
    Some(Row { main, remarks: vec![Cell::new(remark, remark_style, transfer.step)] })
}

fn inherited_row(history: &History, inherited: &Inherited) -> Row {
    let hidden_at = inherited.hidden_by.map(|(_, step)| step);
    let is_ever_found = hidden_at != Some(inherited.step);
    let style = if is_ever_found { LineStyle::Gained } else { LineStyle::Struck };
    let found =
        Cell::new(inherited_source(history, inherited), LineStyle::Faint, inherited.step).until(hidden_at);
    let hidden = hidden_at.map(|step| Cell::new(inherited_fate(history, inherited), LineStyle::Faint, step));
    Row {
        main: Cell::new(&inherited.holding.code, style, inherited.step).of_member(&inherited.holding.name),
        remarks: is_ever_found.then_some(found).into_iter().chain(hidden).collect(),
    }
}

/// The method resolution order, in as few lines as it fits.
fn order_rows(history: &History, class: Type) -> Vec<Row> {
    let Some((step, _)) = history[class].method_order else { return Vec::new() };
    let order = history.method_order(class);
    let mut lines: Vec<String> = Vec::new();
    for (position, &each) in order.iter().enumerate() {
        let name = shortened(&history[each].name, CELL_COLUMNS - 2);
        let is_last_line = lines.len() == MOST_ORDER_LINES - 1;
        match lines.last_mut() {
            None => lines.push(name),
            Some(line) if columns(line) + 3 + columns(&name) <= CELL_COLUMNS => {
                *line += &format!(" → {name}")
            }
            _ if is_last_line && order.len() - position > 3 => {
                lines.push(format!("→ {} more", order.len() - position));
                break;
            }
            _ => lines.push(format!("→ {name}")),
        }
    }
    lines.into_iter().map(|line| Row::plain(line, step)).collect()
}
