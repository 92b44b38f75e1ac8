//! Which nodes come along with others, in a close-up or under a focus.

use super::look::Aim;
use crate::sketch::{Edge, Sketch};
use crate::{Kind, Relation};
use std::collections::{BTreeSet, VecDeque};

/// A close-up looks no further than this many nodes.
const MOST_AROUND: usize = 60;
/// More required nodes than this are cut short, as for an answer about a very deep class.
const MOST_REQUIRED: usize = 32;

/// For each node: its edges, and the nodes that it heads.
pub struct Links {
    pub outgoing: Vec<Vec<usize>>,
    pub incoming: Vec<Vec<usize>>,
    pub headed: Vec<Vec<usize>>,
}

/// Nodes from the most important to the least.
pub struct Around {
    pub nodes: Vec<usize>,
    /// The lengths to which `nodes` can be cut without parting a node from what explains it.
    pub cuts: Vec<usize>,
    pub is_cut_short: bool,
}

struct Gathering<'a> {
    sketch: &'a Sketch,
    links: &'a Links,
    is_allowed: &'a dyn Fn(usize) -> bool,
    most: usize,
    seen: BTreeSet<usize>,
    around: Around,
}

impl Links {
    pub fn new(sketch: &Sketch) -> Self {
        let [mut outgoing, mut incoming, mut headed] = [(); 3].map(|()| vec![Vec::new(); sketch.nodes.len()]);
        for (index, edge) in sketch.edges.iter().enumerate() {
            outgoing[edge.from].push(index);
            incoming[edge.to].push(index);
        }
        // A concretization brings the role that was asked for with it, which the reverse would not.
        for edges in outgoing.iter_mut().filter(|edges| edges.len() > 1) {
            edges.sort_by_key(|&edge| {
                let Edge { failed_at, relation, .. } = sketch.edges[edge];
                (failed_at.is_none(), relation != Relation::Composes)
            });
        }
        sketch.nodes.iter().enumerate().for_each(|(index, node)| headed[node.head].push(index));
        Self { outgoing, incoming, headed }
    }

    pub fn around(&self, sketch: &Sketch, aim: &Aim, scope: Option<&[usize]>) -> Around {
        let is_allowed = |node: usize| {
            aim.horizon.is_none_or(|horizon| sketch.nodes[node].card.step <= horizon)
                && scope.is_none_or(|scope| scope.contains(&node))
        };
        let mut gathering = Gathering::new(sketch, self, &is_allowed, MOST_AROUND);
        let required = &aim.required[..aim.required.len().min(MOST_REQUIRED)];
        gathering.seen.extend(required);
        gathering.around.nodes.extend(required);
        gathering.around.cuts.push(required.len());
        gathering.around.is_cut_short = required.len() < aim.required.len();
        gathering.add(required);
        gathering.surround(&aim.centers, !sketch.manner.spells_roles_out);
        gathering.around
    }

    /// The nodes of a type, of its ancestors and of every role that gives it a member, and then their neighbours.
    pub fn focused_on(&self, sketch: &Sketch, focus: usize, most: usize) -> Vec<usize> {
        let mut gathering = Gathering::new(sketch, self, &|_| true, most);
        let (mut pending, mut seen) = (VecDeque::from([focus]), BTreeSet::from([focus]));
        while let Some(giver) = pending.pop_front() {
            let listing = &sketch.types[giver];
            let is_wanted =
                |&node: &usize| giver == focus || !(sketch.nodes[node].is_aside && listing.builtin);
            gathering.add(&listing.nodes.iter().copied().filter(is_wanted).collect::<Vec<_>>());
            pending.extend(listing.roles.iter().chain(&listing.parents).filter(|&&next| seen.insert(next)));
        }
        gathering.surround(&sketch.types[focus].nodes, true);
        gathering.around.nodes
    }
}

impl<'a> Gathering<'a> {
    fn new(sketch: &'a Sketch, links: &'a Links, is_allowed: &'a dyn Fn(usize) -> bool, most: usize) -> Self {
        let around = Around { nodes: Vec::new(), cuts: Vec::new(), is_cut_short: false };
        Self { sketch, links, is_allowed, most, seen: BTreeSet::new(), around }
    }

    fn edges(&self, of: &'a [usize]) -> impl Iterator<Item = &'a Edge> + use<'a> {
        let sketch = self.sketch;
        of.iter().map(move |&edge| &sketch.edges[edge])
    }

    /// Adds `nodes` as one, with all that they make no sense without.
    fn add(&mut self, nodes: &[usize]) {
        use Relation::{ArgumentsFrom, CandidateOf, CurriedFrom, MadeFrom, PunOf, SpecializedFrom};
        let explains = |edge: &&Edge| {
            matches!(
                edge.relation,
                CandidateOf | CurriedFrom | SpecializedFrom | ArgumentsFrom | PunOf | MadeFrom
            )
        };
        let mut pending: VecDeque<usize> =
            nodes.iter().copied().filter(|&node| (self.is_allowed)(node)).collect();
        let mut queued: BTreeSet<usize> = pending.iter().copied().collect();
        while let Some(node) = pending.pop_front() {
            if !self.seen.contains(&node) && self.is_full() {
                return;
            }
            self.around.nodes.extend(self.seen.insert(node).then_some(node));
            let onward = self.edges(&self.links.outgoing[node]).filter(explains).map(|edge| edge.to);
            pending.extend(onward.filter(|&next| (self.is_allowed)(next) && queued.insert(next)));
        }
        if self.around.cuts.last() != Some(&self.around.nodes.len()) {
            self.around.cuts.push(self.around.nodes.len());
        }
    }

    fn is_full(&mut self) -> bool {
        self.around.is_cut_short |= self.around.nodes.len() >= self.most;
        self.around.nodes.len() >= self.most
    }

    /// Adds `centers`, the rest of their roles' lives, what they are built from, and what is built directly on them.
    fn surround(&mut self, centers: &[usize], with_ancestors_roles: bool) {
        let (sketch, links) = (self.sketch, self.links);
        let centers = &centers[..centers.len().min(self.most)];
        centers.iter().for_each(|&center| self.add(&self.with_consumers(center)));
        let is_life =
            |&&center: &&usize| sketch.manner.spells_roles_out && is_shared_by_classes(sketch, center);
        for &center in centers.iter().filter(is_life).take(1) {
            for &relative in links.headed[sketch.nodes[center].head].iter().take(self.most) {
                self.add(&self.with_consumers(relative));
            }
        }

        let mut pending: VecDeque<(usize, bool)> = centers.iter().map(|&center| (center, false)).collect();
        let mut visited: BTreeSet<usize> = centers.iter().copied().collect();
        while let Some((node, is_ancestor)) = pending.pop_front().filter(|_| visited.len() <= 2 * self.most) {
            for edge in self.edges(&links.outgoing[node]) {
                let is_parent = matches!(edge.relation, Relation::Is | Relation::SearchedBefore);
                let is_followed = with_ancestors_roles || !is_ancestor || is_parent;
                if is_followed && (self.is_allowed)(edge.to) && visited.insert(edge.to) {
                    self.add(&[edge.to]);
                    pending.push_back((edge.to, is_ancestor || is_parent));
                }
            }
        }
        let dependants = centers.iter().flat_map(|&center| &links.incoming[center]).take(2 * self.most);
        dependants.for_each(|&edge| self.add(&[sketch.edges[edge].from]));
    }

    /// A node and, if it is a concretization, those that it is built into, up to its class.
    fn with_consumers(&self, node: usize) -> Vec<usize> {
        let consumer = |&node: &usize| {
            let mut edges = self.edges(&self.links.incoming[node]);
            edges.find(|edge| edge.relation == Relation::Composes).map(|edge| edge.from)
        };
        let chain = std::iter::successors(Some(node).filter(|&node| (self.is_allowed)(node)), consumer);
        chain.take(self.most).collect()
    }
}

/// Whether it is a part of a role that is not made for one class.
fn is_shared_by_classes(sketch: &Sketch, node: usize) -> bool {
    matches!(sketch.nodes[node].card.kind, Kind::Group | Kind::Candidate | Kind::Currying)
}
