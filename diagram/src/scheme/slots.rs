//! The slots view: each class's layout, and what is done to its instances.

use super::sentences::{absorbed, has_moved, policy_rule};
use super::world::{Class, Subject, World};
use super::{MOST_VERSIONS, Nodes, classes, dispatch};
use crate::sketch::Sketch;
use crate::sketch::card::{Card, Cell, Row};
use crate::text::listed;
use crate::{Entry, Kind, LineStyle, Relation};
use quadrinity_core::SlotPolicy;
use quadrinity_core::trace::{SchemeEvent, SchemeSlot, SchemeSource, TypeId};
use std::collections::{BTreeMap, BTreeSet};

const MOST_SLOTS: usize = 14;

/// For a class and an index, the steps at which an access used it.
type Uses = BTreeMap<(TypeId, u32), Vec<usize>>;

pub fn draw(world: &World, sketch: &mut Sketch) -> Nodes {
    let mut uses = Uses::new();
    for &(step, _, event) in world.classes.values().flat_map(|class| &class.later) {
        if let &SchemeEvent::SlotAccessed { class, through, index: Some(index), .. } = event {
            for class in BTreeSet::from([class, through.unwrap_or(class)]) {
                uses.entry((class, index)).or_default().push(step);
            }
        }
    }
    let mut nodes = Nodes::new();
    for (&id, class) in &world.classes {
        let node = sketch.add_node(card(world, id, class, &uses), classes::inspection(world, id, class));
        sketch.nodes[node].failed_at = class.failed_at;
        nodes.insert(Subject::Class(id), node);
        for (parent, place) in class.supers.iter().zip(1..) {
            let Some(&parent) = nodes.get(&Subject::Class(*parent)) else { continue };
            let label = if class.supers.len() > 1 { format!("is (parent {place})") } else { "is".into() };
            sketch.add_labelled_edge(node, Relation::Is, parent, class.step, &label);
        }
        let mut shown = BTreeSet::new();
        for &(step, _, event) in &class.later {
            if let &SchemeEvent::SlotAccessed { through: Some(through), ref name, index, meant, .. } = event
                && let (Some(reached), Some(&ancestor)) =
                    (world.slot(id, index), nodes.get(&Subject::Class(through)))
                && index != meant
                && shown.insert(through)
            {
                let label = format!("asks for {name},\nreaches {}", reached.name);
                let edge = sketch.add_labelled_edge(node, Relation::IndexFrom, ancestor, step, &label);
                sketch.edges[edge].failed_at = Some(step);
            }
        }
    }
    for (&id, (name, happenings)) in &world.generics {
        let (card, inspection) = dispatch::card(world, name, happenings);
        nodes.insert(Subject::Generic(id), sketch.add_aside(card, inspection));
    }
    let policies: Vec<SlotPolicy> = world.classes.values().filter_map(|class| class.policy).collect();
    let used = SlotPolicy::ALL.iter().filter(|policy| policies.contains(policy));
    sketch.notes.extend(used.map(|&policy| policy_rule(policy).to_owned()));
    nodes
}

fn card(world: &World, id: TypeId, class: &Class, uses: &Uses) -> Card {
    let caption = class.policy.map_or("no layout".into(), |policy| format!("{} layout", policy.name()));
    let mut card = Card::new(Kind::Layout, &caption, &world.name(id), class.step);
    let step = class.step + 2;
    let rows = class.slots.iter().enumerate().map(|(index, slot)| {
        let lit_at = uses.get(&(id, index as u32)).into_iter().flatten().copied();
        let style = if slot.owner == id { LineStyle::Plain } else { LineStyle::Gained };
        let origin = (slot.owner != id).then(|| format!("from {}", world.name(slot.owner)));
        let asides =
            [origin, absorbed(world, class.policy, slot), slot.hidden.then(|| "name is shadowed".into())];
        let asides = asides.into_iter().flatten().map(|aside| Cell::new(aside, LineStyle::Faint, step));
        let moved = has_moved(slot, index)
            .then(|| Cell::new(format!("moved from {}", slot.home), LineStyle::Problem, step));
        Row {
            main: Cell::new(format!("{index}  {}", slot.name), style, step)
                .lit_at(lit_at)
                .of_member(&slot.name),
            remarks: asides.chain(moved).collect(),
        }
    });
    card.add_part("index and slot", rows.collect(), MOST_SLOTS);

    let versions =
        class.later.iter().filter_map(|&(step, _, event)| Some((step, use_rows(world, event, step)?)));
    let mut versions: Vec<_> = versions.take(MOST_VERSIONS + 1).collect();
    if let Some((step, rows)) = versions.get_mut(MOST_VERSIONS) {
        *rows = vec![Cell::new("too many to show", LineStyle::Faint, *step).into()];
    }
    card.add_changing_part("latest use", versions, MOST_SLOTS);
    card
}

fn use_rows(world: &World, event: &SchemeEvent, step: usize) -> Option<Vec<Row>> {
    let row = |text: String, style| Row::from(Cell::new(text, style, step));
    match *event {
        SchemeEvent::InstanceFilled { ref slots, .. } => {
            let rows = slots.iter().enumerate().map(|(index, filling)| match &filling.value {
                Some(value) => row(format!("{index} ← {value}"), LineStyle::Plain),
                None => row(format!("{index} is unbound"), LineStyle::Faint),
            });
            Some(rows.collect())
        }
        SchemeEvent::SlotAccessed {
            class,
            through,
            ref name,
            write,
            index,
            meant,
            ref value,
            refusal,
            ..
        } => {
            let asked = format!("{} {name}", if write { "write" } else { "read" });
            let mut rows = vec![row(
                asked
                    + &through
                        .filter(|&it| it != class)
                        .map_or(String::new(), |it| format!(" as {}", world.name(it))),
                LineStyle::Plain,
            )];
            rows.push(match (index, value, refusal) {
                (Some(index), Some(value), None) => {
                    row(format!("{index} {} {value}", if write { '←' } else { '→' }), LineStyle::Plain)
                }
                _ => row("refused".into(), LineStyle::Problem),
            });
            let wrong = meant.filter(|_| index != meant);
            rows.extend(
                wrong.map(|meant| row(format!("wrong slot: {name} is at {meant}"), LineStyle::Problem)),
            );
            Some(rows)
        }
        _ => None,
    }
}

pub fn entries(world: &World, id: TypeId, class: &Class) -> Vec<Entry> {
    let entry = |(index, slot): (usize, &SchemeSlot)| {
        let facts = facts(world, class.policy, slot, index);
        let entry =
            Entry::new(format!("{index} {}", slot.name), facts, class.step + 2).at(world.span(slot.owner));
        if slot.owner == id { entry.of_member(&slot.name) } else { entry }
    };
    class.slots.iter().enumerate().map(entry).collect()
}

/// All that there is to say of the slot at `index`.
pub fn facts(world: &World, policy: Option<SlotPolicy>, slot: &SchemeSlot, index: usize) -> String {
    let keywords = listed(slot.keywords.iter().map(|keyword| format!(":{keyword}")));
    let facts = [
        Some(format!("declared by {}", world.name(slot.owner))),
        has_moved(slot, index).then(|| format!("moved from index {}", slot.home)),
        absorbed(world, policy, slot),
        slot.hidden.then(|| "shadowed by a later slot of its name".into()),
        (!keywords.is_empty()).then(|| format!("set by {keywords}")),
        slot.default_from.map(|class| format!("default from {}", world.name(class))),
        (!slot.mutable).then(|| "immutable".into()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

pub fn source(world: &World, slot: &SchemeSlot, source: SchemeSource) -> String {
    let default =
        |option| format!("takes the {option} of {}", world.name(slot.default_from.unwrap_or(slot.owner)));
    match source {
        SchemeSource::InitKeyword => "takes the value given for its init keyword".into(),
        SchemeSource::InitValue => default(":init-value"),
        SchemeSource::InitForm => default(":init-form"),
        SchemeSource::Constructor => "is set by the record's constructor".into(),
        _ => "stays unbound: it has no default, and no init keyword of its own was given".into(),
    }
}
