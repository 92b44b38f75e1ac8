//! The nodes and edges of a view, collapsed if need be, before they have places.

use crate::card::{Card, Cell, Row};
use crate::history::{History, Link, Type};
use crate::text::counted;
use crate::{
    Edge, Kind, LineStyle, Listing, Node, Options, View, collapse, focus, inspection, listing, views,
};

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub notes: Vec<String>,
    /// For each type, the node that draws it or stands for it.
    pub node_of: Vec<Option<usize>>,
    pub types: Vec<Listing>,
    /// A position in `types`.
    pub focus: Option<usize>,
}

impl Graph {
    pub fn build(history: &History, options: &Options) -> Self {
        let mut selection = views::select(history, options);
        let (listed, types) = focus::listed_types(history);
        let focus = options.focus.as_deref().and_then(|wanted| listing::find(&types, wanted));
        let (drawn, left_out) = match focus {
            Some(focus) => {
                let centers = focus::centers(history, &mut selection, listed[focus], options.view);
                collapse::around(history, &selection, &centers)
            }
            None => collapse::split(history, &selection),
        };

        let is_cut_short =
            selection.links.iter().any(|link| drawn.contains(&link.from) && !drawn.contains(&link.to));
        // A graph that is cut short has many rows, and tall cards would shrink it past reading.
        let is_brief = drawn.len() > selection.room.detailed || (is_cut_short && focus.is_none());

        let node_of = vec![None; history.records.len()];
        let notes = if focus.is_some() { Vec::new() } else { selection.notes.clone() };
        let mut graph = Self { nodes: Vec::new(), edges: Vec::new(), notes, node_of, types, focus };
        for &subject in &drawn {
            let record = &history[subject];
            let mut node =
                (selection.card)(history, subject, is_brief).into_node(inspection::of(history, subject));
            (node.builtin, node.failed_at) = (record.info.builtin, record.failed_at);
            graph.node_of[subject] = Some(graph.nodes.len());
            graph.nodes.push(node);
        }
        for (listing, subject) in graph.types.iter_mut().zip(listed) {
            listing.node = graph.node_of[selection.drawn_as(subject)];
        }
        if !left_out.is_empty() {
            graph.leave_out(history, &left_out, options.view, focus.is_none() || is_cut_short);
        }
        for subject in 0..history.records.len() {
            graph.node_of[subject] = graph.node_of[selection.drawn_as(subject)];
        }
        for link in &selection.links {
            // Arrows out of the stand-in would run to nearly everything.
            if let (Some(from), Some(to)) = (graph.node_of[link.from], graph.node_of[link.to])
                && from < drawn.len()
            {
                // Arrows into it say no more than that something is there.
                let link = Link { via: link.via.filter(|_| to < drawn.len()), ..*link };
                graph.add_edge(history, &link, from, to, options);
            }
        }
        graph
    }

    fn add_edge(&mut self, history: &History, link: &Link, from: usize, to: usize, options: &Options) {
        let (relation, label) = (link.relation, views::label(history, link, options.view));
        let is_to_stand_in = self.nodes[to].kind == Kind::Collapsed;
        let is_same = |edge: &&mut Edge| {
            (edge.from, edge.to, edge.relation) == (from, to, relation)
                && (is_to_stand_in || edge.label == label)
        };
        match self.edges.iter_mut().find(is_same) {
            Some(edge) => edge.failed_at = edge.failed_at.or(link.failed_at),
            None => self
                .edges
                .push(Edge { failed_at: link.failed_at, ..Edge::new(from, relation, to, link.step, label) }),
        }
    }

    /// Notes what is not drawn, and may add one node to stand for it all.
    fn leave_out(&mut self, history: &History, left_out: &[Type], view: View, with_stand_in: bool) {
        let by_kind =
            collapse::by_kind(left_out.iter().map(|&each| (views::kind_in(history, each, view), each)));
        let focus = self.focus.map(|focus| self.types[focus].name.as_str());
        let note = collapse::left_out_note(focus, &by_kind);
        self.notes.push(note.clone());
        if !with_stand_in {
            return;
        }

        left_out.iter().for_each(|&subject| self.node_of[subject] = Some(self.nodes.len()));
        let step = left_out.iter().map(|&subject| history[subject].step).min().unwrap_or(0);
        let name = counted(left_out.len(), "more type");
        let mut card = Card::new(Kind::Collapsed, "not drawn", &name, step);
        let rows = by_kind.iter().map(|(kind, types)| {
            let [first, last] = [0, types.len() - 1].map(|index| history.title(types[index]));
            let range = if first == last { first } else { format!("{first} … {last}") };
            Row {
                main: Cell::new(kind.counted(types.len()), LineStyle::Plain, step),
                remarks: vec![Cell::new(range, LineStyle::Faint, step)],
            }
        });
        card.add_part("by the end of the run", rows.collect(), usize::MAX);
        self.nodes.push(card.into_node(inspection::of_stand_in(history, name, note, &by_kind)));
    }
}
