//! Each class over its tree of concretizations, with what became of every member.

use super::{Selection, blank_card, environment_rows, member_cell, types_with};
use crate::history::{History, Link, Origin, Transfer, Type};
use crate::members::Table;
use crate::prose::{fate, is_arrival, is_problem, provenance};
use crate::sketch::Manner;
use crate::sketch::card::{Card, Cell, Row};
use crate::{Kind, LineStyle, Relation, View};
use quadrinity_core::trace::{Member, MigrationResult};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 9;
const MOST_REMARKS: usize = 3;

pub fn select(history: &History) -> Selection {
    let links: Vec<Link> =
        history.links.iter().filter(|link| link.relation == Relation::Composes).copied().collect();
    let mut is_consumer = vec![false; history.records.len()];
    for record in &history.records {
        if let Origin::Specialized { consumer, .. } = record.origin {
            is_consumer[consumer] = true;
        }
    }
    let types = types_with(history, &links, |each| {
        let record = &history[each];
        is_consumer[each] || matches!(record.origin, Origin::Specialized { .. }) || record.failed_at.is_some()
    });
    let note = "No role was specialized for a class in this run, so there are no concretizations.";
    let notes = if is_consumer.contains(&true) { Vec::new() } else { vec![note.to_owned()] };
    // Trees do not tangle, so more of them can be named.
    let manner = Manner { points_upward: false, most_named: 32, opens_steps: true, spells_roles_out: false };
    let head = |history: &History, subject: Type| match history[subject].origin {
        Origin::Specialized { consumer, .. } => consumer,
        _ => subject,
    };
    Selection { types, links, drawn_as: Vec::new(), manner, card, head, notes }
}

fn card(history: &History, _: &[Table], subject: Type) -> Card {
    let record = &history[subject];
    let mut card = blank_card(history, subject, View::Concretizations);
    let own = record
        .members
        .iter()
        .map(|&(step, member)| (member, member_cell("", member, LineStyle::Plain, step)));

    if record.kind == Kind::Concretization {
        card.add_part("type environment", environment_rows(history, subject), MOST_ROWS);
        let gained = record.incoming.iter().filter(|transfer| is_arrival(transfer)).map(|transfer| {
            let member = &transfer.migration.member;
            (member, member_cell("+ ", member, LineStyle::Gained, transfer.step))
        });
        card.add_part("members", with_fates(history, own.chain(gained), &record.outgoing), MOST_ROWS);
    } else {
        card.add_part("own members", own.map(|(_, cell)| cell.into()).collect(), MOST_ROWS);
        let offered = record.incoming.iter().filter_map(|transfer| offered_row(history, transfer));
        card.add_part("from roles", offered.collect(), MOST_ROWS);
    }
    card
}

/// A row for each member of a concretization, remarking on what each target did with it.
fn with_fates<'a>(
    history: &History,
    members: impl Iterator<Item = (&'a Member, Cell)>,
    outgoing: &[Transfer<'a>],
) -> Vec<Row> {
    let identity = |member: &'a Member| {
        (member.origin, member.span.map(|span| span.start), &member.name, &member.detail)
    };
    let mut rows: Vec<Row> = Vec::new();
    let mut row_of = BTreeMap::new();
    for (member, cell) in members {
        row_of.insert(identity(member), rows.len());
        rows.push(cell.into());
    }
    for transfer in outgoing {
        let member = &transfer.migration.member;
        // Such as a requirement that an inner role passed on.
        let row = *row_of.entry(identity(member)).or_insert_with(|| {
            rows.push(member_cell("+ ", member, LineStyle::Gained, transfer.step).into());
            rows.len() - 1
        });
        let style = match transfer.migration.result {
            _ if is_problem(history, transfer) => LineStyle::Problem,
            MigrationResult::Moved => LineStyle::Gained,
            _ => LineStyle::Faint,
        };
        if rows[row].remarks.len() < MOST_REMARKS || style == LineStyle::Problem {
            rows[row].remarks.push(Cell::new(fate(history, transfer), style, transfer.step));
        }
    }
    rows
}

/// What a class gained from a role, or failed on.
fn offered_row(history: &History, transfer: &Transfer) -> Option<Row> {
    let (sign, style) = if is_problem(history, transfer) {
        ("✗ ", LineStyle::Problem)
    } else {
        is_arrival(transfer).then_some(("+ ", LineStyle::Gained))?
    };
    let main = member_cell(sign, &transfer.migration.member, style, transfer.step);
    Some(Row { main, remarks: vec![Cell::new(provenance(history, transfer), style, transfer.step)] })
}
