//! Every role object and class, and how each came from the others.

use super::{Selection, blank_card, environment_rows, member_cell, types_with};
use crate::history::{History, Link, Type};
use crate::members::Table;
use crate::prose::{is_arrival, is_problem, rejection_reason};
use crate::sketch::Manner;
use crate::sketch::card::{Card, Cell, Row};
use crate::text::wrapped;
use crate::{Kind, LineStyle, Options, Relation, View};
use quadrinity_core::trace::EventKind;

pub fn select(history: &History, options: &Options) -> Selection {
    let is_shown = |link: &&Link| match link.relation {
        Relation::Wraps | Relation::Accepts => false,
        Relation::Given | Relation::SearchedBefore => options.builtins,
        Relation::Is => options.builtins || !history[link.to].is_default_type(),
        _ => true,
    };
    let links: Vec<Link> = history.links.iter().filter(is_shown).copied().collect();
    let types = types_with(history, &links, |each| {
        use Kind::{Candidate, Class, Concretization, Currying, Custom, Enum, Group};
        let record = &history[each];
        let has_a_part =
            matches!(record.kind, Group | Candidate | Currying | Concretization | Class | Enum | Custom);
        (has_a_part && !record.is_background()) || record.failed_at.is_some()
    });
    let is_built_in_role = |&each: &Type| history[each].is_background() && history[each].kind == Kind::Group;
    let note = if types.is_empty() {
        Some("This run made no roles and no classes.")
    } else {
        types
            .iter()
            .any(is_built_in_role)
            .then_some("Built-in groups and candidates are drawn, but not counted.")
    };
    let notes = note.into_iter().map(str::to_owned).collect();
    let manner = Manner { points_upward: true, most_named: 14, opens_steps: false, spells_roles_out: true };
    let head = |history: &History, subject: Type| history.group_of(subject).unwrap_or(subject);
    Selection { types, links, drawn_as: Vec::new(), manner, card, head, notes }
}

fn card(history: &History, _: &[Table], subject: Type) -> Card {
    let record = &history[subject];
    let mut card = blank_card(history, subject, View::LifeCycle);
    card.add_part("not chosen", misfit_rows(history, subject), 3);
    card.add_part("environment", environment_rows(history, subject), 4);

    let own = record.members.iter().map(|&(step, member)| member_cell("", member, LineStyle::Plain, step));
    let mut rows: Vec<Row> = own.map(Row::from).collect();
    for transfer in &record.incoming {
        let member = &transfer.migration.member;
        if is_problem(history, transfer) {
            let row = Row::from(member_cell("✗ ", member, LineStyle::Problem, transfer.step));
            if rows.iter().all(|earlier| earlier.main.text != row.main.text) {
                rows.push(row);
            }
        } else if is_arrival(transfer) {
            rows.push(member_cell("+ ", member, LineStyle::Gained, transfer.step).into());
        }
    }
    rows.sort_by_key(|row| row.main.step);
    card.add_part("members", rows, 5);
    card
}

/// Why a candidate was passed over, if that is what the run failed on.
fn misfit_rows(history: &History, candidate: Type) -> Vec<Row> {
    let Some(&(step, consumer, rejection)) = history[candidate].rejections.last() else { return Vec::new() };
    let chose_none =
        matches!(history.outcome.events[step - 1].kind, EventKind::CandidateSelected { chosen: None, .. });
    if !chose_none || history.failed != Some(consumer) {
        return Vec::new();
    }
    let lines = wrapped(&format!("✗ {}", rejection_reason(rejection)), 26);
    lines.into_iter().map(|line| Cell::new(line, LineStyle::Problem, step).into()).collect()
}
