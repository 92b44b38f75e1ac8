//! Draws a set of nodes in the most detail that fits.

use super::key::Key;
use super::names::told_apart;
use super::neighbourhood::Links;
use super::shape::{self, Detail};
use crate::layout::{Plan, Wire};
use crate::sketch::Sketch;
use crate::{Drawing, Level, Relation, Shape, Size};
use std::collections::BTreeSet;

/// More distinct edges than this would take too long to lay out, and could not be followed anyway.
const MOST_WIRES: usize = 240;
/// Between names, more labels than this hide what they label.
const MOST_LABELS: usize = 14;
/// With more nodes than this, "does" is left out where "built with" says the same.
const MOST_WITH_REQUESTS: usize = 12;
/// The share of the room that shapes can take, with the gaps that they need.
const DENSEST: f32 = 0.8;
/// Arrows that may cross need this share of the height to be told apart, and captions give way for it.
const ROOM_FOR_CROSSINGS: f32 = 0.14;

#[derive(Clone, Copy)]
pub struct Style {
    /// The most rows under each heading of an open card.
    rows: usize,
    /// How the other nodes are drawn, unless they are open too.
    closed: Option<Detail>,
    has_labels: bool,
}

impl Style {
    const fn new(rows: usize, closed: Option<Detail>, has_labels: bool) -> Self {
        Self { rows, closed, has_labels }
    }

    /// From the most detail to the least.
    pub const ALL: &[Self] = &[
        Self::new(usize::MAX, None, true),
        Self::new(5, None, true),
        Self::new(5, None, false),
        Self::new(usize::MAX, Some(Detail::Name), true),
        Self::new(usize::MAX, Some(Detail::Name), false),
        Self::new(5, Some(Detail::Name), true),
        Self::new(5, Some(Detail::Name), false),
        Self::new(5, Some(Detail::Tight), false),
        Self::LEAST,
    ];
    pub const LABELLED_CARDS: &[Self] = Self::ALL.split_at(2).0;
    pub const NAMES: &[Self] = Self::ALL.split_at(6).1;
    const LEAST: Self = Self::new(3, Some(Detail::Tight), false);

    /// Whether it differs from an earlier one only in its open cards.
    fn shortens_open_cards(self) -> bool {
        self.closed.is_some() && self.rows == Self::LEAST.rows
    }
}

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub sketch: &'a Sketch,
    pub links: &'a Links,
    pub open: &'a [usize],
    /// The member whose rows an open card keeps.
    pub member: Option<&'a str>,
    pub room: Size,
    /// Whether the reader steps through it, so that each arrow must be there when its step comes.
    pub serves_steps: bool,
}

impl Graph<'_> {
    pub fn first_that_fits(&self, nodes: &[usize], styles: &[Style]) -> Option<Drawing> {
        let mut styles = styles.iter().filter(|style| !self.open.is_empty() || !style.shortens_open_cards());
        styles.find_map(|&style| Some(self.finish(self.fitting_plan(nodes, style)?, style)))
    }

    pub fn can_fit(&self, nodes: &[usize]) -> bool {
        self.fitting_plan(nodes, Style::new(5, Some(Detail::Tight), false)).is_some()
    }

    /// In the least room that it can take, which may be more than there is.
    pub fn regardless(&self, nodes: &[usize]) -> Drawing {
        let (style, nodes) = (Style::new(5, Some(Detail::Tight), false), self.in_order(nodes));
        let mut wires = self.wires(&nodes, style);
        let edge_count = wires.len();
        wires.truncate(MOST_WIRES);
        let drawing = self.finish(self.plan(self.shapes(&nodes, style), &wires, style), style);
        let note =
            (edge_count > MOST_WIRES).then(|| format!("Only {MOST_WIRES} of {edge_count} arrows are drawn."));
        Drawing { note, ..drawing }
    }

    fn fitting_plan(&self, nodes: &[usize], style: Style) -> Option<(Plan, Key)> {
        let nodes = self.in_order(nodes);
        let wires = self.wires(&nodes, style);
        // An edge that comes and goes is laid out once.
        let distinct =
            wires.iter().map(|wire| (wire.from, wire.to, wire.label)).collect::<BTreeSet<_>>().len();
        let is_halfway = style.has_labels == style.closed.is_some();
        if distinct > if is_halfway { MOST_LABELS } else { MOST_WIRES } {
            return None;
        }
        let shapes = self.shapes(&nodes, style);
        let area: f32 = shapes.iter().map(|shape| shape.size.width * shape.size.height).sum();
        let has_a_chance =
            area <= self.room.width * self.room.height * if nodes.len() > 1 { DENSEST } else { 1.0 };
        let has_crossings =
            distinct >= nodes.len() && !style.has_labels && style.closed != Some(Detail::Tight);
        let spare = if has_crossings { ROOM_FOR_CROSSINGS } else { 0.0 };
        has_a_chance.then(|| self.plan(shapes, &wires, style)).filter(|(plan, _)| plan.fits(spare))
    }

    fn plan(&self, shapes: Vec<Shape>, wires: &[Wire], style: Style) -> (Plan, Key) {
        let kinds = shapes.iter().map(|shape| shape.kind).filter(|_| style.closed == Some(Detail::Tight));
        let relations = wires.iter().filter(|wire| wire.label.is_empty()).map(|wire| wire.relation);
        let key = Key::new(kinds, relations, self.room.width);
        let room = Size { height: self.room.height - key.height(), ..self.room };
        (Plan::new(shapes, wires, self.sketch.manner.points_upward, room), key)
    }

    fn finish(&self, (plan, key): (Plan, Key), style: Style) -> Drawing {
        let level = if style.closed.is_some() { Level::Names } else { Level::Cards };
        Drawing { level, ..key.under(plan.carry_out()) }
    }

    fn in_order(&self, nodes: &[usize]) -> Vec<usize> {
        let mut nodes = nodes.to_vec();
        nodes.sort_unstable();
        nodes
    }

    fn shapes(&self, nodes: &[usize], style: Style) -> Vec<Shape> {
        let cards = || nodes.iter().map(|&node| &self.sketch.nodes[node].card);
        let closed = style.closed.unwrap_or(Detail::Name);
        let names = told_apart(&cards().map(|card| card.name.as_str()).collect::<Vec<_>>(), closed.columns());
        let qualifiers: Vec<&str> =
            cards().map(|card| card.qualifier.as_deref().unwrap_or_default()).collect();
        let qualifiers = told_apart(&qualifiers, closed.columns() + 4);
        let whole_names: Vec<String> = cards().map(|card| card.whole_name()).collect();
        let whole_names = shape::open_names(&whole_names, self.room.width);
        let shape = |(index, (&node, card)): (usize, (&usize, _))| match style.closed {
            Some(detail) if !self.open.contains(&node) => {
                shape::closed(node, card, &names[index], &qualifiers[index], detail)
            }
            _ => shape::open(node, card, &whole_names[index], style.rows, self.member, self.room.width),
        };
        nodes.iter().zip(cards()).enumerate().map(shape).collect()
    }

    fn wires(&self, nodes: &[usize], style: Style) -> Vec<Wire<'_>> {
        let (sketch, mut wires) = (self.sketch, Vec::new());
        let drops_requests = sketch.manner.spells_roles_out
            && !self.serves_steps
            && !style.has_labels
            && nodes.len() > MOST_WITH_REQUESTS;
        for (from, &node) in nodes.iter().enumerate() {
            let edges = || {
                let edges = self.links.outgoing[node].iter().map(|&index| (index, &sketch.edges[index]));
                edges.filter_map(|(index, edge)| Some((index, edge, nodes.binary_search(&edge.to).ok()?)))
            };
            for (index, edge, to) in edges() {
                let is_built_with = |role: usize| {
                    edges().any(|(_, it, _)| {
                        it.relation == Relation::Composes && sketch.nodes[it.to].head == role
                    })
                };
                if drops_requests
                    && edge.relation == Relation::Does
                    && is_built_with(sketch.nodes[edge.to].head)
                {
                    continue;
                }
                let is_labelled = style.has_labels || from == to || edge.failed_at.is_some();
                let label = if is_labelled { &edge.label[..] } else { &[] };
                wires.push(Wire { edge: index, from, to, relation: edge.relation, label });
            }
        }
        wires.sort_by_key(|wire| wire.edge);
        wires.retain(|wire| wire.from != wire.to || !wire.label.is_empty());
        wires
    }
}
