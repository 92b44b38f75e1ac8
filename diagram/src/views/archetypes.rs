//! The flags of each type, and the chains of wrappers that some flags show through.

use super::{Selection, blank_card, types_with};
use crate::history::{History, Link, Type};
use crate::members::Table;
use crate::sketch::Manner;
use crate::sketch::card::{Card, Cell, Row};
use crate::{FlagRow, LineStyle, Options, Relation, View};
use quadrinity_core::trace::Archetype;

/// Past this many rows, types of one kind with the same flags share a row.
const MOST_TABLE_ROWS: usize = 48;
const ROWS_BEFORE_SHARING: usize = 3;

pub fn select(history: &History, options: &Options) -> Selection {
    // Besides wrapping, these are the places where a flag decided something.
    let is_shown = |link: &&Link| match link.relation {
        Relation::Wraps | Relation::PunOf | Relation::MadeFrom | Relation::Refused => true,
        Relation::Accepts => options.builtins || !history[link.to].is_default_type(),
        _ => false,
    };
    let links: Vec<Link> = history.links.iter().filter(is_shown).copied().collect();
    let types = types_with(history, &links, |each| {
        let record = &history[each];
        record.failed_at.is_some() || (links.is_empty() && (options.builtins || !record.info.builtin))
    });
    let note = if types.is_empty() {
        Some("This run made no types.")
    } else {
        links.is_empty().then_some("No type here wraps another, as a subset, a definite or a coercion would.")
    };
    let notes = note.into_iter().map(str::to_owned).collect();
    let manner = Manner { points_upward: false, most_named: 24, opens_steps: true, spells_roles_out: false };
    Selection { types, links, drawn_as: Vec::new(), manner, card, head: |_, subject| subject, notes }
}

/// The flags that a wrapper takes on over one of its links.
pub fn flags_along(
    history: &History,
    wrapper: Type,
    relation: Relation,
    inner: Type,
) -> impl Iterator<Item = Archetype> {
    // What a coercion accepts can leave it incomplete, but says nothing of the values that it makes.
    history
        .flags_through(wrapper, inner)
        .filter(move |&flag| relation == Relation::Wraps || flag == Archetype::Generic)
}

/// The type from which `flag` shows through `wrapper`.
fn source_of(history: &History, wrapper: Type, flag: Archetype) -> Option<Type> {
    let info = history[wrapper].info;
    [(Relation::Wraps, info.wraps), (Relation::Accepts, info.coerces_from)].into_iter().find_map(
        |(relation, id)| {
            let inner = history.find(id?)?;
            flags_along(history, wrapper, relation, inner).any(|passed| passed == flag).then_some(inner)
        },
    )
}

fn card(history: &History, _: &[Table], subject: Type) -> Card {
    let record = &history[subject];
    let cell = |text: &str, style| Cell::new(text, style, record.step);
    let mut rows: Vec<Row> = Vec::new();
    for &flag in &record.info.archetypes {
        rows.push(match source_of(history, subject, flag) {
            Some(inner) => Row {
                main: cell(flag.name(), LineStyle::Gained),
                remarks: vec![cell(&format!("from {}", history[inner].name), LineStyle::Gained)],
            },
            None => cell(flag.name(), LineStyle::Plain).into(),
        });
    }
    if rows.is_empty() {
        rows.push(cell("none", LineStyle::Faint).into());
    }
    let mut card = blank_card(history, subject, View::Archetypes);
    card.add_part("flags", rows, Archetype::ALL.len());
    card
}

pub fn flag_table(history: &History, node_of: &[Option<usize>], options: &Options) -> Vec<FlagRow> {
    let types = types_with(history, &[], |each| {
        options.builtins || !history[each].info.builtin || node_of[each].is_some()
    });
    let is_long = types.len() > MOST_TABLE_ROWS;

    let mut rows = Vec::new();
    // For each sort of row: how many there are, and the first that had no room.
    let mut sorts: Vec<(usize, FlagRow)> = Vec::new();
    for subject in types {
        let row = flag_row(history, subject);
        let is_alike = |other: &FlagRow| {
            (other.kind, &other.raised, &other.passed_through) == (row.kind, &row.raised, &row.passed_through)
        };
        let sort = sorts.iter().position(|(_, other)| is_alike(other)).unwrap_or_else(|| {
            sorts.push((0, row.clone()));
            sorts.len() - 1
        });
        let (count, shared) = &mut sorts[sort];
        *count += 1;
        if !is_long || *count <= ROWS_BEFORE_SHARING {
            rows.push(row);
        } else if *count == ROWS_BEFORE_SHARING + 1 {
            *shared = row;
        }
    }
    for (count, row) in sorts.into_iter().filter(|(count, _)| is_long && *count > ROWS_BEFORE_SHARING) {
        rows.push(match count - ROWS_BEFORE_SHARING {
            1 => row,
            more => FlagRow { name: format!("{more} more like this"), listing: None, ..row },
        });
    }
    if is_long {
        rows.sort_by_key(|row| row.kind);
    }
    rows
}

fn flag_row(history: &History, subject: Type) -> FlagRow {
    let record = &history[subject];
    let raised = record.info.archetypes.clone();
    FlagRow {
        name: history.whole_title(subject),
        kind: record.kind,
        step: record.step,
        listing: Some(subject),
        passed_through: raised
            .iter()
            .copied()
            .filter(|&flag| source_of(history, subject, flag).is_some())
            .collect(),
        raised,
    }
}
