//! The classes view: inheritance, metaclasses, descriptors and generic functions.

use super::world::{Class, Subject, World, specialized_classes};
use super::{Nodes, dispatch, slots};
use crate::sketch::Sketch;
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Inspection, Kind, LineStyle, Relation};
use quadrinity_core::Span;
use quadrinity_core::trace::{SchemeEvent, TypeId};
use std::collections::BTreeSet;

const MOST_ROWS: usize = 8;

struct Sketcher<'a> {
    world: &'a World<'a>,
    sketch: &'a mut Sketch,
    nodes: Nodes,
    builtins: bool,
}

pub fn draw(world: &World, sketch: &mut Sketch, builtins: bool) -> Nodes {
    let mut sketcher = Sketcher { world, sketch, nodes: Nodes::new(), builtins };
    for (&id, class) in &world.classes {
        sketcher.class(id, class);
    }
    for (&id, (name, happenings)) in &world.generics {
        let (card, inspection) = dispatch::card(world, name, happenings);
        let node = sketcher.add(Subject::Generic(id), card, inspection);
        let mut linked = BTreeSet::new();
        for &(step, _, event) in happenings {
            if let SchemeEvent::GenericMethodAdded { method, .. } = event {
                for class in specialized_classes(method).into_iter().filter(|&class| linked.insert(class)) {
                    sketcher.link(node, Relation::SpecializesOn, class, step);
                }
            }
        }
    }
    sketcher.nodes
}

pub fn inspection(world: &World, id: TypeId, class: &Class) -> Inspection {
    let origin = if class.is_record_type { "The class of a record type." } else { "Made by define-class." };
    let entries = |classes: &[TypeId], step| -> Vec<Entry> {
        let entry = |&id| Entry { span: world.span(id), ..Entry::new(world.name(id), "", step) };
        classes.iter().map(entry).collect()
    };
    Inspection { how: world.name(class.metaclass), ..Inspection::new(world.name(id), origin, class.span) }
        .with_section("Direct superclasses", entries(class.supers, class.step))
        .with_section("Precedence list", entries(class.precedence, class.step + 1))
        .with_section("Slots", slots::entries(world, id, class))
}

impl Sketcher<'_> {
    fn add(&mut self, subject: Subject, card: Card, inspection: Inspection) -> usize {
        let node = self.sketch.add_node(card, inspection);
        self.nodes.insert(subject, node);
        node
    }

    /// A built-in class is drawn once something points at it. Those that nearly all do wait to be asked for.
    fn link(&mut self, from: usize, relation: Relation, class: TypeId, step: usize) {
        let name = self.world.name(class);
        let to = match self.nodes.get(&Subject::Class(class)) {
            Some(&node) => node,
            None if !self.builtins && matches!(name.as_str(), "<top>" | "<object>" | "<class>") => return,
            None => {
                let caption =
                    if relation == Relation::InstanceOf { "built-in metaclass" } else { "built-in class" };
                let card = Card::new(Kind::Class, caption, &name, step);
                self.add(Subject::Class(class), card, Inspection::new(name, "Built in.", None))
            }
        };
        if !self.world.classes.contains_key(&class) {
            let node = &mut self.sketch.nodes[to];
            (node.builtin, node.card.step) = (true, node.card.step.min(step));
        }
        self.sketch.add_edge(from, relation, to, step);
    }

    fn class(&mut self, id: TypeId, class: &Class) {
        let (world, step) = (self.world, class.step);
        let caption = if class.is_record_type { "record type" } else { "class" };
        let mut card = Card::new(Kind::Class, caption, &world.name(id), step);
        card.add_part(
            "direct slots",
            class
                .direct_slots
                .iter()
                .map(|name| Cell::new(name, LineStyle::Plain, step).of_member(name).into())
                .collect(),
            MOST_ROWS,
        );
        if class.supers.iter().any(|parent| world.classes.contains_key(parent)) {
            let ancestors =
                class.precedence.iter().filter(|id| self.builtins || world.classes.contains_key(id));
            let rows = ancestors
                .zip(1..)
                .map(|(&id, place)| Row::plain(format!("{place}. {}", world.name(id)), step + 1));
            card.add_part("precedence", rows.collect(), MOST_ROWS);
        }
        let node = self.add(Subject::Class(id), card, inspection(world, id, class));
        self.sketch.nodes[node].failed_at = class.failed_at;
        for (place, &parent) in class.supers.iter().enumerate() {
            if !class.supers[..place].contains(&parent) {
                self.link(node, Relation::Is, parent, step);
            }
        }
        self.link(node, Relation::InstanceOf, class.metaclass, step);

        let mut newest: Option<usize> = None;
        for &(step, span, event) in &class.later {
            match *event {
                SchemeEvent::RecordTypeDescribed { ref uid, sealed, opaque, reused: false, .. } => {
                    let flags = [
                        uid.as_ref().map(|uid| format!("uid {uid}")),
                        sealed.then(|| "sealed".into()),
                        opaque.then(|| "opaque".into()),
                    ];
                    let fields = class.slots.iter().filter(|slot| slot.owner == id);
                    let fields = fields.map(|slot| {
                        format!("{} {}", if slot.mutable { "mutable" } else { "immutable" }, slot.name)
                    });
                    let facts = fields.chain(flags.into_iter().flatten()).collect();
                    let rtd = self.descriptor(Subject::Descriptor(id), id, facts, step, span);
                    self.sketch.add_labelled_edge(rtd, Relation::Describes, node, step, "rtd of");
                }
                SchemeEvent::ConstructorDescribed { descriptor, parent, protocol, .. } => {
                    let protocol = if protocol { "own protocol" } else { "default protocol" }.to_owned();
                    let parent = parent
                        .and(class.supers.first())
                        .map(|&parent| format!("calls {}'s RCD", world.name(parent)));
                    let facts = [protocol].into_iter().chain(parent).collect();
                    let rcd = self.descriptor(Subject::Constructor(descriptor), id, facts, step, span);
                    let link = self.sketch.add_labelled_edge(rcd, Relation::Describes, node, step, "rcd of");
                    // The class forgets the older descriptor, which still builds its type.
                    if let Some(older) = newest.replace(link) {
                        self.sketch.edges[older].until = Some(step);
                        self.sketch.add_labelled_edge(
                            self.sketch.edges[older].from,
                            Relation::Describes,
                            node,
                            step,
                            "older rcd of",
                        );
                    }
                }
                _ => {}
            }
        }
    }

    fn descriptor(
        &mut self,
        subject: Subject,
        class: TypeId,
        facts: Vec<String>,
        step: usize,
        span: Option<Span>,
    ) -> usize {
        let (caption, heading, how, origin) = match subject {
            Subject::Descriptor(_) => (
                "RTD",
                "describes",
                "<record-type-descriptor>",
                "What R6RS sees of the class. Each links to the other.",
            ),
            _ => (
                "RCD",
                "constructs with",
                "<record-constructor-descriptor>",
                "How a constructor works out the fields. The class links to its newest.",
            ),
        };
        let name = self.world.name(class);
        let mut card = Card::new(Kind::Descriptor, caption, &name, step);
        card.add_part(heading, facts.iter().map(|fact| Row::plain(fact, step)).collect(), MOST_ROWS);
        let inspection =
            Inspection { how: how.into(), ..Inspection::new(format!("{caption} of {name}"), origin, span) };
        let contents = facts.into_iter().map(|fact| Entry::new(fact, "", step));
        let node = self.add(subject, card, inspection.with_section("Contents", contents));
        self.sketch.nodes[node].head = self.nodes[&Subject::Class(class)];
        node
    }
}
