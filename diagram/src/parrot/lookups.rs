//! `find_method` and `find_class_method` side by side, above the entries that they search.
//!
//! Each side shows its latest search. The arrows show the difference: `find_method` reads every class's
//! table itself, while with `find_class_method` each entry asks the next.

use super::replay::{Lookup, Nodes, Replay, metaobject};
use super::sentences::quoted;
use crate::sketch::Sketch;
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Inspection, Kind, LineStyle, Relation};
use quadrinity_core::trace::{LookupKind, LookupStep, PmcRef};

/// Searches after these are left out, unless the question or the failure is about them.
const MOST_LOOKUPS: usize = 60;
const MOST_ROWS: usize = 12;

/// A search as it stands at one step.
type Moment<'a> = (usize, &'a Lookup<'a>);

pub fn draw(replay: &Replay, sketch: &mut Sketch) -> Nodes {
    let mut nodes = add_searches(replay, sketch);
    list_declarations(replay, sketch, &mut nodes);
    nodes
}

/// No arrow here tells of a declaration, and a class that no search visits is not drawn at all.
fn list_declarations(replay: &Replay, sketch: &mut Sketch, nodes: &mut Nodes) {
    for (&id, record) in &replay.metaobjects {
        let Some(made) = record.made else { continue };
        nodes.entry(metaobject(id)).or_insert_with(|| {
            let (mut card, inspection) = replay.metaobject_card(id, made);
            card.add_part("methods", replay.rows(&record.methods), MOST_ROWS);
            sketch.add_aside(card, inspection)
        });
    }
    for (&object, it) in &replay.objects {
        if let Some(&node) = nodes.get(&PmcRef::Object { object, class: it.class }) {
            sketch.types[node].step = it.step;
        }
    }
    for (&id, record) in &replay.metaobjects {
        let Some(&node) = nodes.get(&metaobject(id)) else { continue };
        let listing = &mut sketch.types[node];
        listing.parents.extend(record.parents.iter().filter_map(|(_, parent, _)| nodes.get(parent)));
        for &role in record.roles.iter().filter_map(|&(_, role, _)| nodes.get(&metaobject(role))) {
            listing.add_role(role);
        }
    }
}

fn add_searches(replay: &Replay, sketch: &mut Sketch) -> Nodes {
    let explained: Vec<usize> = replay.steps_to_explain();
    let is_drawn =
        |(index, lookup): &(usize, &Lookup)| *index < MOST_LOOKUPS || explained.contains(&lookup.start);
    let drawn: Vec<&Lookup> =
        replay.lookups.values().enumerate().filter(is_drawn).map(|(_, it)| it).collect();
    if drawn.is_empty() {
        sketch.notes.push("The program looks up no method.".into());
        return Nodes::new();
    } else if drawn.len() < replay.lookups.len() {
        sketch.notes.push(format!("Only the first {MOST_LOOKUPS} searches are drawn."));
    }

    let (proposed, present): (Vec<&Lookup>, Vec<&Lookup>) =
        drawn.iter().partition(|lookup| lookup.is_proposed());
    let sides = [(&present, false), (&proposed, true)].map(|(side, is_proposed)| {
        let moments = moments(side);
        (add_side(replay, sketch, &moments, is_proposed), moments)
    });
    let mut nodes = Nodes::new();
    for lookup in &drawn {
        for entry in lookup.visits.iter().map(|visit| visit.entry).take(MOST_ROWS * 2) {
            nodes.entry(entry).or_insert_with(|| add_entry(replay, sketch, entry, lookup.start));
        }
    }
    for (side, moments) in &sides {
        add_arrows(sketch, &nodes, *side, moments);
    }
    nodes
}

/// In order of step. Searches can nest, when an override calls a method.
fn moments<'a>(lookups: &[&'a Lookup<'a>]) -> Vec<Moment<'a>> {
    let mut moments = Vec::new();
    for &lookup in lookups {
        let visits = lookup.visits.iter().take(MOST_ROWS * 2).map(|visit| visit.step);
        let steps = visits.chain([lookup.start]).chain(lookup.end.map(|end| end.step));
        moments.extend(steps.map(|step| (step, lookup)));
    }
    moments.sort_by_key(|&(step, _)| step);
    moments
}

fn add_side(replay: &Replay, sketch: &mut Sketch, moments: &[Moment], is_proposed: bool) -> usize {
    let (caption, name, heading, origin) = match is_proposed {
        true => {
            ("as proposed", "find_class_method", "asked so far", "Each entry looks in its own methods only.")
        }
        false => {
            ("as Parrot has it", "find_method", "MRO", "The invocant walks the MRO, and reads each table.")
        }
    };
    let versions = |rows: &dyn Fn(usize, &Lookup) -> Vec<Row>| -> Vec<(usize, Vec<Row>)> {
        moments.iter().map(|&(step, lookup)| (step, rows(step, lookup))).collect()
    };
    let mut card = Card::new(Kind::Lookup, caption, name, 1);
    let idle =
        Cell::new(if moments.is_empty() { "not used here" } else { "nothing yet" }, LineStyle::Faint, 1);
    let mut searches = vec![(1, vec![idle.into()])];
    searches.extend(versions(&|step, lookup| {
        let by = match lookup.kind {
            LookupKind::FindMethodOfClass => format!("for instances of {}", replay.name(lookup.invocant)),
            _ => format!("for {}", replay.described(lookup.invocant)),
        };
        let by = Cell::new(by, LineStyle::Faint, step);
        vec![Cell::new(quoted(lookup.name), LineStyle::Plain, step).into(), by.into()]
    }));
    card.add_changing_part("looking for", searches, MOST_ROWS);
    card.add_changing_part(heading, versions(&|step, lookup| progress(replay, step, lookup)), MOST_ROWS);
    card.add_changing_part(
        "result",
        versions(&|step, lookup| vec![result(replay, step, lookup).into()]),
        MOST_ROWS,
    );

    let ended = moments.iter().filter(|(step, lookup)| lookup.end.is_some_and(|end| end.step == *step));
    let entries = ended.map(|&(step, lookup)| Entry {
        span: replay.span(lookup.start),
        ..Entry::new(quoted(lookup.name), replay.end_sentence(lookup), step)
    });
    let side = sketch.add_node(card, Inspection::new(name, origin, None).with_section("Searches", entries));
    moments.iter().for_each(|&(step, _)| sketch.light(step, &[side], &[]));

    if let Some(&(first, _)) = moments.first().filter(|_| is_proposed) {
        let mut card = Card::new(Kind::Iterator, "iterator", "rest", first);
        card.add_changing_part(
            "entries",
            versions(&|step, lookup| iterator(replay, step, lookup)),
            MOST_ROWS,
        );
        let origin = "All entries share this one iterator, so that none is asked twice.";
        let iterator = sketch.add_node(card, Inspection::new("rest", origin, None));
        sketch.add_labelled_edge(side, Relation::Holds, iterator, first, "passes along");
        moments.iter().for_each(|&(step, _)| sketch.light(step, &[iterator], &[]));
    }
    side
}

fn progress(replay: &Replay, step: usize, lookup: &Lookup) -> Vec<Row> {
    let visits: Vec<_> = lookup.visits.iter().take_while(|visit| visit.step <= step).take(100).collect();
    let hidden = lookup.end.filter(|end| end.step <= step).map_or(&[][..], |end| end.hidden);
    let entries: Vec<PmcRef> = match lookup.is_proposed() {
        true => {
            visits.iter().map(|visit| visit.entry).chain(hidden.iter().map(|&id| metaobject(id))).collect()
        }
        false => lookup.order.to_vec(),
    };
    let row = |entry: PmcRef| {
        let visit = visits.iter().rev().find(|visit| visit.entry == entry);
        let (style, remark, remark_style) = match visit.map(|visit| visit.result) {
            Some(LookupStep::Found) => (LineStyle::Plain, "has it", LineStyle::Gained),
            Some(LookupStep::Cached) => (LineStyle::Plain, "in the cache", LineStyle::Gained),
            Some(LookupStep::Overridden) => (LineStyle::Plain, "override runs", LineStyle::Gained),
            Some(LookupStep::Skipped) => (LineStyle::Struck, "not a class", LineStyle::Faint),
            Some(_) => (LineStyle::Plain, "no", LineStyle::Faint),
            None if hidden.iter().any(|&id| metaobject(id) == entry) => {
                (LineStyle::Faint, "hidden", LineStyle::Faint)
            }
            None => (LineStyle::Faint, "", LineStyle::Faint),
        };
        let main = Cell::new(replay.name(entry), style, step)
            .lit_at(visit.map(|it| it.step).filter(|&it| it == step));
        Row {
            main,
            remarks: (!remark.is_empty())
                .then(|| Cell::new(remark, remark_style, step))
                .into_iter()
                .collect(),
        }
    };
    entries.into_iter().map(row).collect()
}

fn result(replay: &Replay, step: usize, lookup: &Lookup) -> Cell {
    let Some(end) = lookup.end.filter(|end| end.step <= step) else {
        return Cell::new("not yet known", LineStyle::Faint, step);
    };
    let cell = match (end.found, lookup.winner()) {
        (Some(sub), Some(winner)) => Cell::new(
            format!("{} from {}", quoted(&sub.name), replay.name(winner.entry)),
            LineStyle::Gained,
            step,
        ),
        (Some(sub), None) => Cell::new(quoted(&sub.name), LineStyle::Gained, step),
        (None, _) => Cell::new("a null PMC", LineStyle::Problem, step),
    };
    cell.lit_at([step])
}

/// What has been shifted off is struck out, and the rest follows it.
fn iterator(replay: &Replay, step: usize, lookup: &Lookup) -> Vec<Row> {
    let latest = lookup.visits.iter().take_while(|visit| visit.step <= step).last();
    let rest = latest.map_or(lookup.order, |visit| visit.rest);
    let shifted = lookup.visits.iter().skip(1).take_while(|visit| visit.step <= step).take(100);
    let mut rows: Vec<Row> =
        shifted.map(|it| Cell::new(replay.name(it.entry), LineStyle::Struck, step).into()).collect();
    let next = rows.len();
    rows.extend(rest.iter().map(|&entry| Row::from(Cell::new(replay.name(entry), LineStyle::Plain, step))));
    match rows.get_mut(next) {
        Some(row) => row.remarks.push(Cell::new("← next", LineStyle::Gained, step)),
        None => rows.push(Cell::new("nothing left", LineStyle::Faint, step).into()),
    }
    rows
}

fn add_entry(replay: &Replay, sketch: &mut Sketch, entry: PmcRef, first_use: usize) -> usize {
    let record = replay.metaobjects.get(&entry.type_id());
    let (mut card, inspection) = match entry {
        PmcRef::Metaobject { id } => {
            replay.metaobject_card(id, record.and_then(|it| it.made).unwrap_or(first_use).min(first_use))
        }
        _ => {
            let (name, origin) =
                (replay.name(entry), "Not a class. It takes part by overriding find_class_method.");
            (Card::new(Kind::Autoloader, "Object", &name, first_use), Inspection::new(name, origin, None))
        }
    };
    if let Some(record) = record {
        if matches!(entry, PmcRef::Metaobject { .. }) {
            card.add_part("methods", replay.rows(&record.methods), MOST_ROWS);
        }
        let mut overrides = replay.rows(&record.overrides);
        overrides.retain(|row| row.main.text.starts_with("find_"));
        card.add_part("vtable_overrides", overrides, MOST_ROWS);
    }
    sketch.add_node(card, inspection)
}

/// A search's arrows stay until that side starts its next one.
fn add_arrows(sketch: &mut Sketch, nodes: &Nodes, side: usize, moments: &[Moment]) {
    for &(start, lookup) in moments.iter().filter(|(step, lookup)| *step == lookup.start) {
        let until = moments.iter().map(|(_, other)| other.start).find(|&other| other > start);
        let mut from = side;
        for visit in &lookup.visits {
            let Some(&to) = nodes.get(&visit.entry) else { break };
            if from == to || until.is_some_and(|until| until <= visit.step) {
                continue;
            }
            let label = match visit.result {
                LookupStep::Skipped => "skips",
                LookupStep::Cached => "remembers",
                _ if lookup.is_proposed() => "asks",
                _ => "reads",
            };
            let edge = sketch.add_labelled_edge(from, Relation::Asks, to, visit.step, label);
            sketch.edges[edge].until = until;
            if lookup.is_proposed() {
                from = to;
            }
        }
    }
}
