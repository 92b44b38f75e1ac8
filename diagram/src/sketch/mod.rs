//! What a model hands over to have a view drawn: nodes, edges, and words for each step.
//!
//! There is one step for each event, in every view: the event at index `i` leads to step `i + 1`.
//! Layout, collapsing, focus, the list of types and the exports all follow from the sketch.
//!
//! At each step, the nodes and edges that appear are lit, and so are the nodes on which a line
//! appears or is marked. [`Sketch::light`] adds to those.

mod narrow;
#[cfg(test)]
mod tests;

use crate::card::Card;
use crate::geometry::LABEL_COLUMNS;
use crate::history::History;
use crate::text::shortened;
use crate::{Drawing, Edge, Inspection, Listing, Node, Options, Relation, Step, listing, timeline};

const MOST_NODES: usize = 40;

/// Which way the arrows point on the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// Nodes and edges are named by their index. Set `failed_at`, `builtin` or `until` on them directly.
pub struct Sketch {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// `steps[k - 1]` leads to step `k`.
    pub steps: Vec<Step>,
    pub notes: Vec<String>,
    /// Their `nodes` are this sketch's. Every edge between two of those is lit too.
    pub explanations: Vec<crate::Explanation>,
    /// With more nodes than this, the later ones are left out and a note says so. What failed stays.
    pub most_nodes: usize,
    direction: Direction,
}

impl Sketch {
    /// Has each step's span and output, and a sentence for the events that all models share.
    pub fn new(history: &History, direction: Direction) -> Self {
        Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            steps: timeline::blank_steps(history),
            notes: Vec::new(),
            explanations: Vec::new(),
            most_nodes: MOST_NODES,
            direction,
        }
    }

    /// The node appears at the card's step. It is searched for by the inspection's name.
    pub fn add_node(&mut self, card: Card, inspection: Inspection) -> usize {
        self.nodes.push(card.into_node(inspection));
        self.nodes.len() - 1
    }

    /// An edge under its relation's own label. It appears at `step`, or later with one of its ends.
    pub fn add_edge(&mut self, from: usize, relation: Relation, to: usize, step: usize) -> usize {
        self.add_labelled_edge(from, relation, to, step, relation.label())
    }

    /// `label` may hold the program's text, and line breaks.
    pub fn add_labelled_edge(
        &mut self,
        from: usize,
        relation: Relation,
        to: usize,
        step: usize,
        label: &str,
    ) -> usize {
        let step = step.max(self.nodes[from].step).max(self.nodes[to].step);
        let label = label.lines().take(3).map(|line| shortened(line, LABEL_COLUMNS)).collect();
        self.edges.push(Edge::new(from, relation, to, step, label));
        self.edges.len() - 1
    }

    /// Says what leads to `step`.
    pub fn describe(&mut self, step: usize, sentence: impl Into<String>) {
        if let Some(step) = self.step_mut(step) {
            step.sentence = sentence.into();
        }
    }

    pub fn light(&mut self, step: usize, nodes: &[usize], edges: &[usize]) {
        if let Some(step) = self.step_mut(step) {
            step.nodes.extend(nodes);
            step.edges.extend(edges);
        }
    }

    fn step_mut(&mut self, step: usize) -> Option<&mut Step> {
        self.steps.get_mut(step.checked_sub(1)?)
    }

    fn light_changes(&mut self) {
        for node in 0..self.nodes.len() {
            let lines = self.nodes[node].lines.iter();
            let changes = lines.flat_map(|line| line.lit_at.iter().copied().chain([line.step]));
            for step in changes.chain(self.nodes[node].failed_at).collect::<Vec<_>>() {
                self.light(step, &[node], &[]);
            }
        }
        for edge in 0..self.edges.len() {
            self.light(self.edges[edge].step, &[], &[edge]);
        }
    }

    /// A diagram of as much as there is room for, yet to be laid out.
    pub fn into_draft(mut self, options: &Options) -> Drawing {
        self.light_changes();
        let listing = |node: &Node| {
            Listing::new(
                node.kind,
                node.inspection.name.clone(),
                node.builtin,
                node.step,
                node.inspection.span,
            )
        };
        let mut types: Vec<Listing> = self.nodes.iter().map(listing).collect();
        listing::number_namesakes(&mut types);
        let focus = options.focus.as_deref().and_then(|wanted| listing::find(&types, wanted));
        for (listing, node) in types.iter_mut().zip(self.narrow(focus)) {
            listing.node = node;
        }
        for explanation in &mut self.explanations {
            explanation.nodes = explanation.nodes.iter().filter_map(|&node| types.get(node)?.node).collect();
        }
        let Self { nodes, edges, steps, notes, explanations, direction, .. } = self;
        let points_upward = direction == Direction::Up;
        Drawing {
            points_upward,
            nodes,
            edges,
            steps,
            notes,
            types,
            focus,
            explanations,
            ..Drawing::default()
        }
    }
}
