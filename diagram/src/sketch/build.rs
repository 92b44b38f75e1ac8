//! How a model fills a sketch in. Groups, keys, framing and the exports all follow from what it adds.
//!
//! At each step, the nodes and edges that appear are lit, and so are the nodes on which a line
//! appears or is marked. [`Sketch::light`] adds to those.

use super::card::Card;
use super::{Edge, Inspection, Listing, Manner, Node, Sketch, Step};
use crate::geometry::LABEL_COLUMNS;
use crate::history::History;
use crate::text::shortened;
use crate::{Kind, Relation, timeline};
use quadrinity_core::trace::{EventKind, ParrotEvent, SchemeEvent};
use std::collections::BTreeSet;

const MOST_NAMED: usize = 24;

/// Which way the arrows point on the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Sketch {
    /// Has each step's span and output, and a sentence for the events that all models share.
    pub(crate) fn new(history: &History, direction: Direction) -> Self {
        let points_upward = direction == Direction::Up;
        let manner =
            Manner { points_upward, most_named: MOST_NAMED, opens_steps: true, spells_roles_out: false };
        Self { manner, steps: timeline::blank_steps(history), ..Self::default() }
    }

    /// Adds a node, and the type that it draws, at the same index. Set `failed_at`, `builtin` or `head`
    /// on it directly.
    pub(crate) fn add_node(&mut self, card: Card, inspection: Inspection) -> usize {
        let listing = self.types.len();
        self.types.push(Listing::new(listing, card.kind, inspection.name.clone(), card.step, inspection));
        self.add_node_for(listing, card)
    }

    /// Adds a type that the view has no part for, so that searches, hints and chapters still know of it.
    pub(crate) fn add_aside(&mut self, card: Card, inspection: Inspection) -> usize {
        let node = self.add_node(card, inspection);
        self.nodes[node].is_aside = true;
        node
    }

    pub(crate) fn add_node_for(&mut self, listing: usize, card: Card) -> usize {
        let (index, builtin) = (self.nodes.len(), self.types[listing].builtin);
        self.nodes.push(Node {
            card,
            listing,
            builtin,
            failed_at: None,
            head: index,
            is_aside: false,
            group: 0,
        });
        self.types[listing].nodes.push(index);
        index
    }

    /// An edge under its relation's own label. It appears at `step`, or later with one of its ends.
    pub(crate) fn add_edge(&mut self, from: usize, relation: Relation, to: usize, step: usize) -> usize {
        self.add_labelled_edge(from, relation, to, step, relation.label())
    }

    /// `label` may hold the program's text, and line breaks.
    pub(crate) fn add_labelled_edge(
        &mut self,
        from: usize,
        relation: Relation,
        to: usize,
        step: usize,
        label: &str,
    ) -> usize {
        let step = step.max(self.nodes[from].card.step).max(self.nodes[to].card.step);
        let label = label.lines().take(3).map(|line| shortened(line, LABEL_COLUMNS)).collect();
        self.edges.push(Edge::new(from, relation, to, step, label));
        self.edges.len() - 1
    }

    /// Says what leads to `step`.
    pub(crate) fn describe(&mut self, step: usize, sentence: impl Into<String>) {
        if let Some(step) = self.step_mut(step) {
            step.sentence = sentence.into();
        }
    }

    pub(crate) fn light(&mut self, step: usize, nodes: &[usize], edges: &[usize]) {
        if let Some(step) = self.step_mut(step) {
            step.nodes.extend(nodes);
            step.edges.extend(edges);
        }
    }

    pub(crate) fn add_explanation(&mut self, explanation: crate::Explanation, nodes: Vec<usize>) {
        let mut path = without_repeats(&nodes);
        path.retain(|&node| self.nodes[node].is_there(explanation.step));
        self.explanations.push(explanation);
        self.paths.push(path);
    }

    fn step_mut(&mut self, step: usize) -> Option<&mut Step> {
        self.steps.get_mut(step.checked_sub(1)?)
    }

    /// For a sketch made with [`Self::add_node`]: works out from its nodes and edges what each step
    /// lights, how the types are related, and the chapters.
    pub(crate) fn inferred(mut self, history: &History) -> Self {
        self.light_changes();
        for (node, listing) in self.nodes.iter().zip(&mut self.types) {
            (listing.builtin, listing.step, listing.whole) =
                (node.builtin, listing.step.min(node.card.step), node.head);
        }
        for &Edge { from, to, relation, .. } in self.edges.iter().filter(|edge| edge.from != edge.to) {
            match relation {
                Relation::Is => self.types[from].parents.push(to),
                // A class takes no members from its metaclass.
                Relation::InstanceOf if self.types[from].kind == Kind::Object => {
                    self.types[from].parents.push(to)
                }
                Relation::Does => self.types[from].add_role(to),
                _ => {}
            }
        }
        for (number, step) in (1..).zip(&mut self.steps) {
            (step.nodes, step.edges) = (without_repeats(&step.nodes), without_repeats(&step.edges));
            step.types.clone_from(&step.nodes);
            step.types.retain(|&each| self.types[each].step <= number);
            step.nodes.retain(|&node| self.nodes[node].is_there(number));
        }
        self.divide_into_chapters(&self.owners(history));
        self
    }

    fn light_changes(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { card, failed_at, .. } = &self.nodes[index];
            let changes = card.cells().flat_map(|(start, cell)| {
                cell.lit_at.iter().copied().chain([cell.step.max(start).max(card.step)])
            });
            for step in changes.chain([card.step]).chain(*failed_at).collect::<Vec<_>>() {
                self.light(step, &[index], &[]);
            }
        }
        for edge in 0..self.edges.len() {
            self.light(self.edges[edge].step, &[], &[edge]);
        }
    }

    /// A declaration starts with the step that makes its type, and lasts while the steps concern that type.
    fn owners(&self, history: &History) -> Vec<Option<usize>> {
        let mut owners: Vec<Option<usize>> = Vec::new();
        let (mut open, mut interrupted) = (None, None);
        for ((number, step), event) in (1..).zip(&self.steps).zip(&history.outcome.events) {
            let wholes = || step.types.iter().map(|&each| self.types[each].whole);
            let is_declared_here = |&each: &usize| {
                use Kind::{Class, Function, Layout, Prototype, Role};
                let Listing { kind, builtin, step, .. } = self.types[each];
                step == number && !builtin && matches!(kind, Class | Function | Layout | Prototype | Role)
            };
            let is_use = is_use(&event.kind)
                || wholes().any(|each| matches!(self.types[each].kind, Kind::Object | Kind::Autoloader));
            let continued = open.filter(|&open| !is_use && wholes().any(|each| each == open));
            // SMOP makes a role in the middle of the first class that does it.
            let continued =
                continued.map(|open| interrupted.filter(|&it| wholes().next() == Some(it)).unwrap_or(open));
            let enclosing = event.within.and_then(|outer| *owners.get(outer as usize)?);
            let owner = wholes().find(is_declared_here).or(enclosing).or(continued);
            if owner != open {
                (interrupted, open) = (open, owner);
            }
            owners.push(owner);
        }
        owners
    }

    /// The last thing that is done to any sketch.
    pub(crate) fn finished(mut self) -> Self {
        self.give_keys();
        self.sort_into_groups();
        self
    }
}

/// Whether the program is using a type, and so is done with declaring it.
fn is_use(event: &EventKind) -> bool {
    use ParrotEvent::{PmcLookupEnded, PmcLookupStarted, PmcLookupStepped};
    use SchemeEvent::{GenericApplied, InstanceFilled, SlotAccessed};
    matches!(
        event,
        EventKind::Parrot(PmcLookupStarted { .. } | PmcLookupStepped { .. } | PmcLookupEnded { .. })
            | EventKind::Scheme(GenericApplied { .. } | InstanceFilled { .. } | SlotAccessed { .. })
    )
}

pub(crate) fn without_repeats(items: &[usize]) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    items.iter().copied().filter(|&item| seen.insert(item)).collect()
}
