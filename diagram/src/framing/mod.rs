//! Chooses what a frame shows of a sketch: less, and never smaller.
//!
//! The whole view is drawn with open cards if that can be read in the frame, or else by name. If that is
//! too much as well, the overview is an index of groups and counts, and whatever has the reader's
//! attention gets a close-up. This is the same for every view of every model.

mod graph;
mod index;
mod key;
mod look;
mod names;
mod neighbourhood;
mod shape;
mod table;

pub use look::{Lead, Look};
pub(crate) use names::told_apart;

use crate::geometry::{DEFAULT_FRAME, MARGIN, READABLE_SCALE};
use crate::sketch::Sketch;
use crate::text::{counted, shortened};
use crate::{Drawing, Form, Item, Kind, Level, Size, View};
use graph::{Graph, Style};
use look::Aim;
use neighbourhood::Links;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Laying out more would take too long, in any frame.
const MOST_NODES: usize = 160;
/// The most that a close-up tries to draw, unless it is asked for each of them.
const MOST_CLOSE: usize = 18;
/// Enough for the overview, a chapter and a few steps in it.
const REMEMBERED: usize = 8;

/// Frames one sketch. What it gives depends on the [`Look`] alone, but it remembers its latest drawings.
pub struct Framer {
    links: Links,
    recent: Vec<(Request, Option<Rc<Drawing>>)>,
}

#[derive(Clone, PartialEq)]
struct Request {
    frame: Size,
    focus: Option<usize>,
    subject: Subject,
}

#[derive(Clone, PartialEq)]
enum Subject {
    /// Every node in scope, with these cards open.
    Whole {
        open: Vec<usize>,
        member: Option<String>,
    },
    CloseUp(Aim),
    Index {
        step: usize,
        opened: Option<usize>,
    },
    Members {
        node: Option<usize>,
        step: usize,
    },
}

impl Framer {
    pub fn new(sketch: &Sketch) -> Self {
        Self { links: Links::new(sketch), recent: Vec::new() }
    }

    pub fn frame(&mut self, sketch: &Sketch, look: &Look) -> Rc<Drawing> {
        let mut get = |subject| self.get(sketch, Request { frame: look.frame, focus: look.focus, subject });
        if sketch.view == View::Members {
            return get(Subject::Members { node: look.members_node(sketch), step: look.step })
                .unwrap_or_default();
        }
        let whole = get(Subject::Whole { open: Vec::new(), member: None });
        let mut aim = look.aim(sketch);
        if let Some(whole) = whole.as_ref().filter(|_| look.focus.is_some()) {
            aim.keep_within(whole);
        }
        if let Some(whole) = &whole {
            if aim.is_met_by(sketch, whole) {
                return whole.clone();
            }
            let opened = get(Subject::Whole { open: aim.open.clone(), member: aim.member.clone() });
            if let Some(opened) = opened.filter(|opened| aim.is_met_by(sketch, opened)) {
                return opened;
            }
        }
        let drawing = if look.lead == Lead::Overview || aim.required.is_empty() {
            whole.or_else(|| get(Subject::Index { step: look.step, opened: look.opened }))
        } else {
            // One picture serves a whole chapter where it can, so that nothing moves while stepping.
            let chapter = aim.of_chapter().and_then(|chapter| get(Subject::CloseUp(chapter)));
            chapter.filter(|chapter| aim.is_met_by(sketch, chapter)).or_else(|| get(Subject::CloseUp(aim)))
        };
        drawing.unwrap_or_default()
    }

    fn get(&mut self, sketch: &Sketch, request: Request) -> Option<Rc<Drawing>> {
        let entry = match self.recent.iter().position(|(known, _)| *known == request) {
            Some(position) => self.recent.remove(position),
            None => {
                let drawing = self.draw(sketch, &request).map(|drawing| Rc::new(with_margins(drawing)));
                (request, drawing)
            }
        };
        self.recent.insert(0, entry);
        self.recent.truncate(REMEMBERED);
        self.recent[0].1.clone()
    }

    fn draw(&self, sketch: &Sketch, request: &Request) -> Option<Drawing> {
        let within_margins =
            |size: Size| Size { width: size.width - 2.0 * MARGIN, height: size.height - 2.0 * MARGIN };
        let room = within_margins(request.frame.scaled(1.0 / READABLE_SCALE));
        let serves_steps = match &request.subject {
            Subject::CloseUp(aim) => aim.horizon.is_some(),
            _ => request.focus.is_none(),
        };
        let graph = |open, member| Graph { sketch, links: &self.links, open, member, room, serves_steps };
        match &request.subject {
            Subject::Whole { open, member } => self.whole(graph(open, member.as_deref()), request),
            Subject::CloseUp(aim) => {
                Some(self.close_up(graph(&aim.open, aim.member.as_deref()), aim, request.focus))
            }
            Subject::Index { step, opened } => Some(index::draw(&graph(&[], None), *step, *opened)),
            Subject::Members { node, step } => {
                Some(table::draw(sketch, (*node)?, *step, within_margins(request.frame).width))
            }
        }
    }

    /// The nodes that may be drawn, from the most important.
    fn scope(&self, sketch: &Sketch, focus: Option<usize>) -> Vec<usize> {
        match focus {
            Some(focus) => self.links.focused_on(sketch, focus, MOST_NODES),
            None => (0..sketch.nodes.len()).filter(|&node| !sketch.nodes[node].is_aside).collect(),
        }
    }

    fn whole(&self, graph: Graph, &Request { frame, focus, .. }: &Request) -> Option<Drawing> {
        let (sketch, nodes) = (graph.sketch, self.scope(graph.sketch, focus));
        let growth =
            (frame.width * frame.height / (DEFAULT_FRAME.width * DEFAULT_FRAME.height)).sqrt().max(1.0);
        let can_be_named = focus.is_some() || nodes.len() as f32 <= sketch.manner.most_named as f32 * growth;
        let styles = if can_be_named { Style::ALL } else { Style::LABELLED_CARDS };
        let fitting = if nodes.len() <= MOST_NODES { graph.first_that_fits(&nodes, styles) } else { None };
        let Some(focus) = focus else { return fitting };

        // A focus keeps all that it promises, even if the reader must then move about in it.
        let drawing = fitting.or_else(|| graph.open.is_empty().then(|| graph.regardless(&nodes)))?;
        let left_out =
            (0..sketch.nodes.len()).filter(|&node| !sketch.nodes[node].is_aside && !nodes.contains(&node));
        let left_out = tally(sketch, left_out);
        let name = shortened(&sketch.types[focus].title, 60);
        let note =
            (!left_out.is_empty()).then(|| format!("Focused on {name}. Not drawn: {}.", left_out.join(", ")));
        Some(Drawing { note, ..drawing })
    }

    fn close_up(&self, graph: Graph, aim: &Aim, focus: Option<usize>) -> Drawing {
        let sketch = graph.sketch;
        let scope = focus.map(|_| self.scope(sketch, focus));
        let around = self.links.around(sketch, aim, scope.as_deref());
        let mut counts = around.cuts.iter().copied().rev().filter(|&count| count <= MOST_CLOSE);
        let count = counts.find(|&count| graph.can_fit(&around.nodes[..count])).unwrap_or(around.cuts[0]);
        let nodes = &around.nodes[..count];
        let drawing = graph.first_that_fits(nodes, Style::ALL).unwrap_or_else(|| graph.regardless(nodes));

        let center = &sketch.nodes[aim.centers.first().copied().unwrap_or(nodes[0])];
        let mut note = format!("A close-up of {}.", shortened(&sketch.types[center.listing].described(), 60));
        let left_out = around.nodes.len() - count;
        if left_out > 0 {
            let amount = if around.is_cut_short { "at least " } else { "" };
            note += &format!(" No room for {amount}{}.", counted(left_out, "more shape"));
        }
        Drawing { level: Level::CloseUp, note: Some(note), ..drawing }
    }
}

impl Aim {
    /// Under a focus, steps elsewhere leave the picture alone.
    fn keep_within(&mut self, drawing: &Drawing) {
        for nodes in [&mut self.required, &mut self.open, &mut self.centers] {
            nodes.retain(|&node| drawing.draws(node));
        }
    }

    fn is_met_by(&self, sketch: &Sketch, drawing: &Drawing) -> bool {
        let is_open = |&node: &usize| {
            let has_member = sketch.nodes[node].card.cells().any(|(_, cell)| cell.member == self.member);
            drawing.shape_of(Item::Node(node)).is_some_and(|shape| {
                let shows_member = shape.lines.iter().any(|line| line.member == self.member);
                (shape.form == Form::Open || sketch.nodes[node].card.parts.is_empty())
                    && (shows_member || !has_member)
            })
        };
        self.required.iter().all(|&node| drawing.draws(node)) && self.open.iter().all(is_open)
    }
}

fn with_margins(mut drawing: Drawing) -> Drawing {
    drawing.shift(crate::Point { x: MARGIN, y: MARGIN });
    let size = Size { width: drawing.size.width + 2.0 * MARGIN, height: drawing.size.height + 2.0 * MARGIN };
    Drawing { size, ..drawing }
}

/// How many there are of each kind, as in "2 classes", in the order of the legend.
fn tally(sketch: &Sketch, nodes: impl Iterator<Item = usize>) -> Vec<String> {
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    nodes.for_each(|node| *counts.entry(sketch.nodes[node].card.kind).or_default() += 1);
    counts.into_iter().map(|(kind, count)| kind.counted(count)).collect()
}
