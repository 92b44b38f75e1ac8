//! An object as the cluster of PMCs that it is: the Object, the array of its attributes, its Class, the
//! hashes of methods and overrides, and the Subs in those.

use super::replay::{Metaobject, Nodes, Object, Replay, Stored, metaobject};
use crate::sketch::Sketch;
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Inspection, Kind, LineStyle, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::{PmcRef, TypeId};
use std::collections::HashMap;

const MOST_ROWS: usize = 10;
/// A card shows only this many of the MROs that its class has had, the latest.
const MOST_ORDERS: usize = 8;

struct Cluster<'a> {
    replay: &'a Replay<'a>,
    sketch: &'a mut Sketch,
    nodes: Nodes,
    /// A role and the classes that took it share their Subs.
    subs: HashMap<Span, usize>,
}

pub fn draw<'a>(replay: &'a Replay<'a>, sketch: &'a mut Sketch) -> Nodes {
    if replay.metaobjects.is_empty() {
        sketch.notes.push("The program makes no class, role or PMCProxy.".into());
    }
    let mut cluster = Cluster { replay, sketch, nodes: Nodes::new(), subs: HashMap::new() };
    for (&id, record) in &replay.metaobjects {
        cluster.add_metaobject(id, record);
    }
    let stores: Vec<usize> =
        replay.objects.iter().map(|(&number, it)| cluster.add_object(number, it)).collect();
    for (&id, record) in &replay.metaobjects {
        cluster.link_metaobject(id, record);
    }
    for (store, object) in stores.into_iter().zip(replay.objects.values()) {
        cluster.link_values(store, object);
    }
    cluster.nodes
}

impl Cluster<'_> {
    fn add_metaobject(&mut self, id: TypeId, record: &Metaobject) {
        let (replay, Some(step)) = (self.replay, record.made) else { return };
        let (mut card, inspection) = replay.metaobject_card(id, step);
        let orders = record.orders[record.orders.len().saturating_sub(MOST_ORDERS)..].iter();
        let orders = orders
            .map(|&(step, mro)| (step, mro.iter().map(|&it| Row::plain(replay.name(it), step)).collect()));
        card.add_changing_part("all_parents", orders.collect(), MOST_ROWS);
        card.add_part(
            "attributes",
            record
                .attributes
                .iter()
                .map(|&(step, name)| Cell::new(name, LineStyle::Plain, step).of_member(name).into())
                .collect(),
            MOST_ROWS,
        );
        let node = self.sketch.add_node(card, inspection);
        self.nodes.insert(metaobject(id), node);
        self.add_table(node, "methods", &record.methods);
        self.add_table(node, "vtable_overrides", &record.overrides);
    }

    fn add_table(&mut self, owner: usize, title: &str, table: &[Stored]) {
        let Some(step) = table.first().map(|stored| stored.step) else { return };
        let owner_name = self.sketch.types[owner].title.clone();
        let is_methods = title == "methods";
        let name = format!("{owner_name}'s {}", if is_methods { "methods" } else { "overrides" });
        let mut card = Card::new(Kind::Pmc, "Hash", &name, step);
        card.add_part("keys", self.replay.rows(table), MOST_ROWS);
        let origin = match is_methods {
            true => format!("The Hash in which {owner_name} keeps its methods, by name."),
            false => format!("The Hash in which {owner_name} keeps overrides. Only an Object looks here."),
        };
        let entries = table.iter().map(|it| Entry { span: it.sub.span, ..Entry::new(it.name, "", it.step) });
        let hash =
            self.add_pmc(card, "Hash", Inspection::new(name, origin, None).with_section("Keys", entries));
        self.sketch.nodes[hash].head = owner;
        self.sketch.add_labelled_edge(owner, Relation::Holds, hash, step, title);
        for stored in table {
            let sub = stored.sub.span.map(|span| self.add_sub(owner, span, stored));
            let edge = sub.map(|sub| self.sketch.add_edge(hash, Relation::Holds, sub, stored.step));
            edge.iter().for_each(|&edge| self.sketch.edges[edge].until = stored.until);
            for &used in &stored.used_at {
                self.sketch.light(used, &[&[hash], sub.as_slice()].concat(), edge.as_slice());
            }
        }
    }

    fn add_sub(&mut self, owner: usize, span: Span, stored: &Stored) -> usize {
        if let Some(&node) = self.subs.get(&span) {
            return node;
        }
        let tables = self
            .replay
            .metaobjects
            .values()
            .flat_map(|record| record.methods.iter().chain(&record.overrides));
        let first = tables.filter(|other| other.sub == stored.sub).map(|other| other.step).min();
        let card = Card::new(Kind::Method, "Sub", &stored.sub.name, first.unwrap_or(stored.step));
        let origin = "A method is a PMC like any other, with methods of its own, such as arity.";
        let node = self.add_pmc(card, "Sub", Inspection::new(&stored.sub.name, origin, Some(span)));
        self.sketch.nodes[node].head = owner;
        self.subs.insert(span, node);
        node
    }

    fn add_pmc(&mut self, card: Card, how: &str, inspection: Inspection) -> usize {
        self.sketch.add_node(card, Inspection { how: how.into(), ..inspection })
    }

    /// Gives the node that shows its slots.
    fn add_object(&mut self, number: u32, object: &Object) -> usize {
        let (replay, step) = (self.replay, object.step);
        let pmc = PmcRef::Object { object: number, class: object.class };
        let (name, rows) = (replay.name(pmc), self.slot_rows(object));
        let slots = object.slots.iter().enumerate().map(|(index, (owner, name))| {
            Entry::new(name, format!("slot {index}, declared by {}", replay.type_name(*owner)), step)
        });
        let origin =
            "An Object PMC holds two things: its Class, and an array with the values of its attributes.";
        let inspection = Inspection::new(&name, origin, replay.span(step)).with_section("Attributes", slots);

        let node = self.add_pmc(Card::new(Kind::Object, "Object", &name, step), "Object", inspection.clone());
        self.nodes.insert(pmc, node);
        if let Some(&class) = self.nodes.get(&metaobject(object.class)) {
            self.sketch.add_edge(node, Relation::InstanceOf, class, step);
        }
        if rows.is_empty() {
            return node;
        }
        let name = format!("{name}'s attributes");
        let mut card = Card::new(Kind::Pmc, "ResizablePMCArray", &name, step);
        card.add_part("slots", rows, MOST_ROWS);
        let origin = "One slot for each attribute of each class in the MRO.".into();
        let store = self.add_pmc(card, "ResizablePMCArray", Inspection { name, origin, ..inspection });
        self.sketch.nodes[store].head = node;
        self.sketch.add_labelled_edge(node, Relation::Holds, store, step, "attrib_store");
        store
    }

    /// A slot shows which PMC it holds, but not that one's value, which changes unrecorded.
    fn slot_rows(&self, object: &Object) -> Vec<Row> {
        let row = |(index, (owner, name)): (usize, &(TypeId, String))| {
            let stores = stores_into(object, index);
            let empty = Cell::new("null", LineStyle::Faint, object.step).until(stores.first().map(|it| it.0));
            let values = stores.iter().map(|&(step, value, until)| {
                Cell::new(self.replay.name(value), LineStyle::Plain, step).until(until)
            });
            let main = Cell::new(
                format!("{index} {}.{name}", self.replay.type_name(*owner)),
                LineStyle::Plain,
                object.step,
            );
            let uses = object.uses.iter().filter(|it| it.1 == index).map(|it| it.0);
            Row { main: main.lit_at(uses), remarks: [empty].into_iter().chain(values).collect() }
        };
        object.slots.iter().enumerate().take(10 * MOST_ROWS).map(row).collect()
    }

    fn link_metaobject(&mut self, id: TypeId, record: &Metaobject) {
        let parents =
            record.parents.iter().map(|&(step, parent, refused)| (step, Relation::Is, parent, refused));
        let roles = record
            .roles
            .iter()
            .map(|&(step, role, refused)| (step, Relation::Does, metaobject(role), refused));
        for (step, relation, other, refused) in parents.chain(roles) {
            let (Some(&from), Some(&to)) = (self.nodes.get(&metaobject(id)), self.nodes.get(&other)) else {
                continue;
            };
            if from != to {
                let edge = self.sketch.add_edge(from, relation, to, step);
                self.sketch.edges[edge].failed_at = refused.then_some(step);
            }
        }
    }

    /// Edges go to the objects and metaobjects in the slots, and to the built-in PMC that takes forwarded calls.
    fn link_values(&mut self, store: usize, object: &Object) {
        for (index, (owner, name)) in object.slots.iter().enumerate().take(MOST_ROWS) {
            for (step, value, until) in stores_into(object, index).into_iter().take(MOST_ORDERS) {
                let target = match self.nodes.get(&value) {
                    None if value == (PmcRef::Builtin { of: *owner }) && name == "proxy" => {
                        self.add_proxy(*owner, step)
                    }
                    Some(&node) if node != store => node,
                    _ => continue,
                };
                let edge = self.sketch.add_labelled_edge(store, Relation::Holds, target, step, name);
                self.sketch.edges[edge].until = until;
            }
        }
    }

    fn add_proxy(&mut self, of: TypeId, step: usize) -> usize {
        let name = self.replay.type_name(of);
        let origin =
            "The real built-in PMC. The object forwards to it the vtable calls that no class overrides.";
        let card = Card::new(Kind::Pmc, "built-in PMC", &name, step);
        let node = self.add_pmc(card, &name, Inspection::new(&name, origin, self.replay.span(step)));
        if let Some(&proxy) = self.nodes.get(&metaobject(of)) {
            self.sketch.add_edge(proxy, Relation::Proxies, node, step);
        }
        node
    }
}

/// What a slot has held, from which step and until which.
fn stores_into(object: &Object, slot: usize) -> Vec<(usize, PmcRef, Option<usize>)> {
    let stores =
        object.uses.iter().filter(|it| it.1 == slot).filter_map(|&(step, _, value)| Some((step, value?)));
    let ends = stores.clone().skip(1).map(|(step, _)| Some(step)).chain([None]);
    stores.zip(ends).map(|((step, value), until)| (step, value, until)).collect()
}
