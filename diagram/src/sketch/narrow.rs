//! Cuts a sketch down to one node's neighbourhood, or to as many nodes as can be read.

use super::Sketch;
use crate::collapse::{MOST_LINKS, by_kind, left_out_note};
use crate::sorting::sort_by_key;
use std::collections::BTreeSet;

impl Sketch {
    /// Returns the new index of each node that stays.
    pub(super) fn narrow(&mut self, focus: Option<usize>) -> Vec<Option<usize>> {
        let is_kept = self.choose(focus);
        let left_out = (0..is_kept.len()).filter(|&node| !is_kept[node]);
        let left_out = by_kind(left_out.map(|node| (self.nodes[node].kind, node)));
        if !left_out.is_empty() {
            let focus = focus.map(|node| self.nodes[node].inspection.name.as_str());
            self.notes.push(left_out_note(focus, &left_out));
        }

        let is_edge_kept: Vec<bool> =
            self.edges.iter().map(|edge| is_kept[edge.from] && is_kept[edge.to]).collect();
        let (new_node, new_edge) = (keep(&mut self.nodes, &is_kept), keep(&mut self.edges, &is_edge_kept));
        for edge in &mut self.edges {
            [edge.from, edge.to] = [edge.from, edge.to].map(|end| new_node[end].unwrap_or_default());
        }
        for step in &mut self.steps {
            for (lit, new_index) in [(&mut step.nodes, &new_node), (&mut step.edges, &new_edge)] {
                let mut seen = BTreeSet::new();
                *lit = lit.iter().filter_map(|&old| new_index[old]).filter(|&new| seen.insert(new)).collect();
            }
        }
        new_node
    }

    fn choose(&self, focus: Option<usize>) -> Vec<bool> {
        let count = self.nodes.len();
        let (mut outgoing, mut incoming) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        // An edge that comes and goes is laid out once.
        let distinct: BTreeSet<_> = self.edges.iter().map(|edge| (edge.from, edge.to, &edge.label)).collect();
        for (from, to, _) in distinct {
            outgoing[from].push(to);
            incoming[to].push(from);
        }

        // The start, its neighbours, and then all that it leads to, nearest first.
        let start = focus.or_else(|| self.nodes.iter().position(|node| node.failed_at.is_some()));
        let mut wanted: Vec<usize> = Vec::new();
        if let Some(start) = start {
            let (mut reached, mut seen, mut next) = (vec![start], BTreeSet::from([start]), 0);
            while next < reached.len() {
                let onward = &outgoing[reached[next]];
                reached.extend(onward.iter().filter(|&&node| seen.insert(node)));
                next += 1;
            }
            wanted = [&[start][..], &outgoing[start], &incoming[start], &reached].concat();
        }
        if focus.is_none() {
            let mut by_step: Vec<usize> = (0..count).collect();
            sort_by_key(&mut by_step, |&node| self.nodes[node].step);
            wanted.extend(by_step);
        }

        let mut is_kept = vec![false; count];
        let (mut node_count, mut edge_count) = (0, 0);
        for node in wanted {
            if is_kept[node] {
                continue;
            }
            edge_count +=
                outgoing[node].iter().chain(&incoming[node]).filter(|&&other| is_kept[other]).count();
            if node_count == self.most_nodes || edge_count > MOST_LINKS {
                break;
            }
            is_kept[node] = true;
            node_count += 1;
        }
        is_kept
    }
}

/// Drops the items that are not kept, and returns the new index of each.
fn keep<T>(items: &mut Vec<T>, is_kept: &[bool]) -> Vec<Option<usize>> {
    let mut verdicts = is_kept.iter();
    items.retain(|_| verdicts.next() == Some(&true));
    let mut indexes = 0..;
    is_kept.iter().map(|&is_kept| if is_kept { indexes.next() } else { None }).collect()
}
