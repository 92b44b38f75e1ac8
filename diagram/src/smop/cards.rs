//! What the two views, and the inspector, show of a prototype or an object.

use super::world::{PileEntry, Slot, Space, Thing, World};
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Inspection, Kind, LineStyle};
use quadrinity_core::trace::{Definition, MemberKind};

const MOST_ROWS: usize = 8;
const MOST_SPACES: usize = 8;

/// A pile or a slot that changes more often shows its first states and its last.
const MOST_VERSIONS: usize = 24;

fn blank(thing: &Thing) -> Card {
    let is_self_contained = thing.pile.len() > 1 || !thing.definitions.is_empty();
    let (kind, caption) = match thing.prototype {
        Some(_) if is_self_contained => (Kind::Object, "self-contained object"),
        Some(_) => (Kind::Object, "object"),
        None if thing.is_role => (Kind::Role, "role"),
        None if thing.cloned_from.is_some() => (Kind::Prototype, "cloned prototype"),
        None => (Kind::Prototype, "prototype"),
    };
    Card::new(kind, caption, &thing.title, thing.step)
}

fn declaration(definition: &Definition) -> String {
    let keyword = match definition.kind {
        MemberKind::Attribute => "has",
        MemberKind::Submethod => "submethod",
        _ => "method",
    };
    format!("{keyword} {}", definition.name)
}

/// The step at which a method of the same name takes the place of the definition at `index`.
fn replaced_at(thing: &Thing, index: usize) -> Option<usize> {
    let name = &thing.definitions[index].1.name;
    thing.definitions[index + 1..].iter().find(|(_, later)| later.name == *name).map(|&(step, _)| step)
}

fn entry_text(world: &World, entry: &PileEntry) -> String {
    format!("{} {}", if entry.by_does { "does" } else { "is" }, world.title(entry.thing))
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100 / 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

fn thinned<T>(mut versions: Vec<T>) -> Vec<T> {
    if versions.len() > MOST_VERSIONS {
        versions.drain(MOST_VERSIONS - 1..versions.len() - 1);
    }
    versions
}

/// `found_at` gives the steps at which a lookup found the method of a name here.
pub fn with_pile(world: &World, thing: &Thing, found_at: impl Fn(&str) -> Vec<usize>) -> Card {
    let mut card = blank(thing);
    let methods =
        thing.definitions.iter().enumerate().filter(|(_, (_, it))| it.kind != MemberKind::Attribute);
    let methods = methods.map(|(index, &(step, it))| {
        let replaced = replaced_at(thing, index);
        let mut found = found_at(&it.name);
        found.retain(|found| (step..replaced.unwrap_or(usize::MAX)).contains(found));
        Row {
            main: Cell::new(declaration(it), LineStyle::Plain, step).lit_at(found).of_member(&it.name),
            remarks: Vec::from_iter(replaced.map(|step| Cell::new("replaced", LineStyle::Faint, step))),
        }
    });
    card.add_part("own methods", methods.collect(), MOST_ROWS);

    let mut changes: Vec<usize> = thing.pile.iter().map(|entry| entry.step).collect();
    changes.sort_unstable();
    changes.dedup();
    let version = |step: usize| {
        let pile: Vec<&PileEntry> = thing.pile.iter().filter(|entry| entry.step <= step).collect();
        let rows = pile.iter().enumerate().map(|(index, entry)| Row {
            main: Cell::new(entry_text(world, entry), LineStyle::Plain, step)
                .lit_at(entry.asked_at.iter().copied()),
            remarks: Vec::from_iter(
                (pile.len() > 1).then(|| Cell::new(ordinal(pile.len() - index), LineStyle::Faint, step)),
            ),
        });
        (step, rows.collect())
    };
    card.add_changing_part(
        "pile, asked bottom-up",
        thinned(changes).into_iter().map(version).collect(),
        MOST_ROWS,
    );
    card
}

fn slot_row(slot: &Slot) -> Row {
    let values = thinned(slot.values.clone());
    let remarks = values.iter().enumerate().map(|(index, &(step, value))| {
        Cell::new(value, LineStyle::Gained, step).until(values.get(index + 1).map(|&(next, _)| next))
    });
    let main = Cell::new(slot.name, LineStyle::Plain, values[0].0)
        .lit_at(slot.sought_at.iter().copied())
        .of_member(slot.name);
    Row { main, remarks: remarks.collect() }
}

fn space_title(world: &World, thing: &Thing, space: &Space) -> String {
    match thing.prototype {
        Some(_) => format!("space for {}", world.title(space.participant)),
        None => "class storage".into(),
    }
}

pub fn with_storage(world: &World, thing: &Thing) -> Card {
    let mut card = blank(thing);
    if thing.has_whence {
        let gone = thing.vivified_at.map(|step| Cell::new("has run", LineStyle::Faint, step));
        let waiting = Cell::new("not run yet", LineStyle::Gained, thing.step).until(thing.vivified_at);
        let row = Row {
            main: Cell::new("closure", LineStyle::Plain, thing.step),
            remarks: [waiting].into_iter().chain(gone).collect(),
        };
        card.add_part("WHENCE", vec![row], 1);
    }
    if thing.prototype.is_none() {
        let attributes = thing.definitions.iter().filter(|(_, it)| it.kind == MemberKind::Attribute);
        let rows = attributes.map(|&(step, it)| {
            Row::from(Cell::new(declaration(it), LineStyle::Plain, step).of_member(&it.name))
        });
        card.add_part("slots in each object", rows.collect(), MOST_ROWS);
    }
    for space in thing.spaces.iter().take(MOST_SPACES) {
        let mut rows: Vec<Row> = space.slots.iter().map(slot_row).collect();
        if rows.is_empty() && thing.prototype.is_some() {
            rows.push(Cell::new("no slots", LineStyle::Faint, space.step).into());
        }
        card.add_part(&space_title(world, thing, space), rows, MOST_ROWS);
    }
    if let Some(next) = thing.spaces.get(MOST_SPACES) {
        let count = format!("{} more", thing.spaces.len() - MOST_SPACES);
        card.add_part("other spaces", vec![Cell::new(count, LineStyle::Faint, next.step).into()], 1);
    }
    card
}

pub fn inspection(world: &World, thing: &Thing) -> Inspection {
    let origin = match (thing.cloned_from, thing.prototype) {
        (Some(original), _) => format!("A clone of {}.", world.title(original)),
        (None, Some(prototype)) => format!("An object whose prototype is {}.", world.title(prototype)),
        (None, None) if thing.is_role => "A role, which takes part in a composition as a whole.".into(),
        (None, None) => "A class: an undefined object that is its own prototype.".into(),
    };
    let definitions = thing
        .definitions
        .iter()
        .map(|&(step, it)| Entry::new(declaration(it), "", step).at(it.span).of_member(&it.name));
    let pile = thing.pile.iter().map(|entry| Entry::new(entry_text(world, entry), "", entry.step));
    let slots = thing.spaces.iter().flat_map(|space| {
        let values = space.slots.iter().filter_map(|slot| Some((slot.name, *slot.values.last()?)));
        values.map(|(name, (step, value))| {
            Entry::new(format!("{name} = {value}"), space_title(world, thing, space), step)
        })
    });
    Inspection::new(&thing.title, origin, thing.span)
        .with_section("Definitions", definitions)
        .with_section("Pile, from top to bottom", pile)
        .with_section("Storage at the end", slots)
}
