//! The nodes and edges of a view, collapsed if need be, before they have places.

use crate::card::{Card, Cell, Row};
use crate::history::{History, Link, Type};
use crate::text::counted;
use crate::{Edge, Kind, LineStyle, Node, Options, Point, collapse, inspection, views};

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub notes: Vec<String>,
    /// For each type, the node that draws it or stands for it.
    pub node_of: Vec<Option<usize>>,
}

impl Graph {
    pub fn build(history: &History, options: &Options) -> Self {
        let selection = views::select(history, options);
        let (drawn, left_out) = collapse::split(history, &selection.types, &selection.links, selection.room);

        let node_of = vec![None; history.records.len()];
        let mut graph = Self { nodes: Vec::new(), edges: Vec::new(), notes: selection.notes, node_of };
        for &subject in &drawn {
            let record = &history[subject];
            let mut node = (selection.card)(history, subject, selection.types.len())
                .into_node(inspection::of(history, subject));
            (node.builtin, node.step, node.failed_at) = (record.info.builtin, record.step, record.failed_at);
            graph.node_of[subject] = Some(graph.nodes.len());
            graph.nodes.push(node);
        }
        if !left_out.is_empty() {
            graph.add_stand_in(history, &left_out);
        }
        for link in &selection.links {
            // Arrows out of the stand-in would run to nearly everything.
            if let (Some(from), Some(to)) = (graph.node_of[link.from], graph.node_of[link.to])
                && from < drawn.len()
            {
                graph.add_edge(history, link, from, to, options);
            }
        }
        graph
    }

    fn add_edge(&mut self, history: &History, link: &Link, from: usize, to: usize, options: &Options) {
        let relation = link.relation;
        match self.edges.iter_mut().find(|edge| (edge.from, edge.to, edge.relation) == (from, to, relation)) {
            Some(edge) => edge.failed_at = edge.failed_at.or(link.failed_at),
            None => self.edges.push(Edge {
                from,
                to,
                relation,
                step: link.step,
                until: None,
                failed_at: link.failed_at,
                label: views::label(history, link, options.view),
                label_center: Point::default(),
                points: Vec::new(),
            }),
        }
    }

    fn add_stand_in(&mut self, history: &History, left_out: &[Type]) {
        let mut by_kind: Vec<(Kind, Vec<Type>)> = Vec::new();
        for &subject in left_out {
            self.node_of[subject] = Some(self.nodes.len());
            match by_kind.binary_search_by_key(&history[subject].kind, |(kind, _)| *kind) {
                Ok(found) => by_kind[found].1.push(subject),
                Err(position) => by_kind.insert(position, (history[subject].kind, vec![subject])),
            }
        }
        let step = left_out.iter().map(|&subject| history[subject].step).min().unwrap_or(0);
        let counts = || by_kind.iter().map(|(kind, types)| kind.counted(types.len()));

        let name = counted(left_out.len(), "more type");
        let mut card = Card::new(Kind::Collapsed, "not drawn", &name, step);
        let rows = by_kind.iter().zip(counts()).map(|((_, types), count)| {
            let [first, last] = [0, types.len() - 1].map(|index| history.title(types[index]));
            let range = if first == last { first } else { format!("{first} … {last}") };
            Row {
                main: Cell::new(count, LineStyle::Plain, step),
                remarks: vec![Cell::new(range, LineStyle::Faint, step)],
            }
        });
        card.add_part("by the end of the run", rows.collect(), usize::MAX);

        let note = collapse::left_out_note(None, by_kind.iter().map(|(kind, types)| (*kind, types.len())));
        self.nodes.push(card.into_node(inspection::of_stand_in(history, name, note.clone(), &by_kind)));
        self.notes.push(note);
    }
}
