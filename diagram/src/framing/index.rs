//! The overview of a program that is too large to draw: its types in groups, with counts.
//!
//! Where each role is many nodes, the roles are the rows of a table, and the kinds of role object its columns.

use super::graph::{Graph, Style};
use super::key::Key;
use super::names::told_apart;
use super::shape::{self, Detail, Lettering};
use super::tally;
use crate::geometry::{SAMPLE_ROOM, SIDE_PADDING, SMALL_FONT, columns_in, text_width};
use crate::layout::shelves;
use crate::text::{counted, listed, shortened};
use crate::{Drawing, Form, Item, Kind, Level, Line, LineStyle, Point, Relation, Size};

const ROLE_KINDS: [Kind; 4] = [Kind::Group, Kind::Candidate, Kind::Currying, Kind::Concretization];
/// The width of each of those columns, in characters, if its counts are in words.
const WORDY_COLUMNS: [usize; 4] = [9, 14, 13, 20];
const GAP: Size = Size { width: 12.0, height: 10.0 };
const SECTION_GAP: f32 = 22.0;
/// Between an open group's outline and what it holds.
const PADDING: f32 = 12.0;

struct Index<'a> {
    graph: &'a Graph<'a>,
    step: usize,
    /// The open groups.
    opened: Vec<usize>,
    detail: Detail,
    /// Whether the counts of role objects are in words, or need the key.
    is_wordy: bool,
}

pub fn draw(graph: &Graph, step: usize, opened: Option<usize>) -> Drawing {
    let opened: Vec<usize> = opened.into_iter().flat_map(|group| graph.sketch.groups_around(group)).collect();
    let attempt = |(detail, is_wordy)| {
        let drawing =
            Index { graph, step, opened: opened.clone(), detail, is_wordy }.contents(0, graph.room.width);
        let has_numbers = !is_wordy && drawing.shapes.iter().any(|shape| shape.kind == Kind::Group);
        let uncaptioned = drawing.shapes.iter().map(|shape| shape.kind).filter(|_| detail == Detail::Tight);
        let kinds = uncaptioned
            .filter(|&kind| kind != Kind::Collapsed)
            .chain(ROLE_KINDS.into_iter().filter(|_| has_numbers));
        Key::new(kinds, std::iter::empty(), graph.room.width).under(drawing)
    };
    let mut attempts = [(Detail::Name, true), (Detail::Name, false)].into_iter().map(attempt);
    let fitting = attempts.find(|drawing| graph.room.holds(drawing.size));
    // An open group is scrolled into sight, and was opened for its names.
    let least = if opened.is_empty() { Detail::Tight } else { Detail::Name };
    let drawing = fitting.unwrap_or_else(|| attempt((least, false)));
    Drawing {
        level: Level::Index,
        note: Some("An overview, since all of it could not be read at once.".into()),
        ..drawing
    }
}

impl Index<'_> {
    fn contents(&self, group: usize, width: f32) -> Drawing {
        let sketch = self.graph.sketch;
        let items = &sketch.groups[group].items;
        let own_name = |item: &Item| match *item {
            Item::Node(node) => sketch.nodes[node].card.name.as_str(),
            Item::Group(inner) => &sketch.groups[inner].name,
        };
        // Inside a namespace, its name need not be repeated.
        let mut around = sketch.groups_around(group).map(|each| &sketch.groups[each]);
        let namespace = around.find(|each| each.caption == "namespace").unwrap_or(&sketch.groups[group]);
        let prefix = format!("{}::", namespace.name);
        let names: Vec<&str> =
            items.iter().map(own_name).map(|name| name.strip_prefix(&prefix).unwrap_or(name)).collect();
        let names = told_apart(&names, self.detail.columns());
        let (roles, others): (Vec<_>, Vec<_>) =
            items.iter().copied().zip(names).partition(|(item, _)| self.is_role(*item));

        let mut drawing = Drawing::default();
        for section in [self.role_rows(&roles, width), self.tiles(&others, width)] {
            if !section.is_empty() {
                let top = if drawing.shapes.is_empty() { 0.0 } else { drawing.size.height + SECTION_GAP };
                let packing =
                    shelves::pack(&section.iter().map(|it| it.size).collect::<Vec<_>>(), width, GAP);
                for (part, corner) in section.into_iter().zip(packing.corners) {
                    drawing.place(part, Point { y: corner.y + top, ..corner });
                }
            }
        }
        drawing
    }

    fn is_role(&self, item: Item) -> bool {
        let sketch = self.graph.sketch;
        let is_head = |node: usize| matches!(sketch.nodes[node].card.kind, Kind::Group | Kind::Candidate);
        sketch.manner.spells_roles_out && matches!(item, Item::Node(node) if is_head(node))
    }

    /// The nodes under `head` that are there at `step`.
    fn under(&self, head: usize, step: usize) -> impl Iterator<Item = usize> {
        let nodes = self.graph.links.headed[head].iter().copied();
        nodes.filter(move |&node| self.graph.sketch.nodes[node].card.step <= step)
    }

    fn role_rows(&self, roles: &[(Item, String)], width: f32) -> Vec<Drawing> {
        let sketch = self.graph.sketch;
        let name_width =
            roles.iter().map(|(_, name)| Line::new(name.clone(), LineStyle::Name, 0.0, 0.0).width);
        let counts_left = SIDE_PADDING + name_width.fold(0.0, f32::max) + 16.0;
        let rows = roles.iter().filter_map(|(item, name)| {
            let &Item::Node(head) = item else { return None };
            let mut row = Lettering::new(sketch.nodes[head].card.kind, None, name).aligned_left();
            let mut left = counts_left;
            for (kind, columns) in ROLE_KINDS.into_iter().zip(WORDY_COLUMNS).skip(usize::from(!self.is_wordy))
            {
                let count =
                    self.under(head, self.step).filter(|&node| sketch.nodes[node].card.kind == kind).count();
                let text = if self.is_wordy { kind.counted(count) } else { count.to_string() };
                row.lines.extend(
                    (count > 0)
                        .then(|| Line::new(text, LineStyle::Shape(kind), left + SAMPLE_ROOM, row.baseline)),
                );
                left += SAMPLE_ROOM + text_width(if self.is_wordy { columns } else { 2 }, SMALL_FONT);
            }
            let room = if self.is_wordy { columns_in(width - left - SIDE_PADDING).min(34) } else { 0 };
            if room >= 12 {
                let consumers = self
                    .consumers(head, room)
                    .map(|text| Line::new(text, LineStyle::Faint, left, row.baseline));
                row.lines.extend(consumers);
            }
            Some((*item, head, row, left))
        });
        let rows: Vec<_> = rows.collect();
        let widest = rows.iter().map(|(.., row, left)| row.width().max(left + 8.0)).fold(0.0, f32::max);
        let finish = |(item, head, row, _): (Item, usize, Lettering, f32)| {
            alone(row.finish(item, Form::Counts, sketch.nodes[head].card.step, widest))
        };
        rows.into_iter().map(finish).collect()
    }

    /// As in "for A and B", or "for 9 classes" if that would take more than `room` columns.
    fn consumers(&self, role: usize, room: usize) -> Option<String> {
        let qualifiers = self
            .under(role, self.step)
            .filter_map(|node| self.graph.sketch.nodes[node].card.qualifier.as_ref());
        let mut names: Vec<&str> = qualifiers.map(|qualifier| qualifier.trim_start_matches("for ")).collect();
        names.dedup();
        let whole = format!("for {}", listed(names.iter().map(|&name| name.to_owned())));
        let text = if shortened(&whole, room) == whole {
            whole
        } else {
            format!("for {}", counted(names.len(), "class"))
        };
        (!names.is_empty()).then_some(text)
    }

    /// Closed tiles are all of one size, so that they make a grid.
    fn tiles(&self, items: &[(Item, String)], width: f32) -> Vec<Drawing> {
        let letterings: Vec<_> = items.iter().map(|(item, name)| self.tile(*item, name)).collect();
        let tile_width = letterings.iter().map(|(tile, ..)| tile.width()).fold(64.0, f32::max);
        let baseline = letterings.iter().map(|(tile, ..)| tile.baseline).fold(0.0, f32::max);
        let finish =
            |(&(item, _), (tile, form, step)): (&(Item, String), (Lettering, Form, usize))| match item {
                Item::Group(group) if self.opened.contains(&group) => self.open_group(group, step, width),
                _ => alone(tile.lowered_to(baseline).finish(item, form, step, tile_width)),
            };
        items.iter().zip(letterings).map(finish).collect()
    }

    fn tile(&self, item: Item, name: &str) -> (Lettering, Form, usize) {
        let sketch = self.graph.sketch;
        let heads = sketch.heads_in(item);
        let step = heads.iter().map(|&head| sketch.nodes[head].card.step).min().unwrap_or(0);
        let (mut tile, counted_nodes): (_, Vec<usize>) = match item {
            Item::Node(node) => {
                let under = self.under(node, self.step).filter(|&other| other != node);
                (shape::titled(&sketch.nodes[node].card, name, "", self.detail), under.collect())
            }
            Item::Group(group) => {
                let there = heads.into_iter().filter(|&head| sketch.nodes[head].card.step <= self.step);
                (Lettering::new(Kind::Collapsed, Some(&sketch.groups[group].caption), name), there.collect())
            }
        };
        if counted_nodes.is_empty() {
            return (tile, Form::Name, step);
        }
        let mut counts = tally(sketch, counted_nodes.iter().copied()).join(", ");
        if sketch.manner.spells_roles_out {
            counts = counts.replace(Kind::Group.name(), Kind::Role.name());
        }
        let is_short = counts.len() <= self.detail.columns() * 5 / 4;
        tile.center(if is_short { counts } else { counted(counted_nodes.len(), "shape") }, LineStyle::Faint);
        (tile, Form::Counts, step)
    }

    fn open_group(&self, group: usize, step: usize, width: f32) -> Drawing {
        let (sketch, width) = (self.graph.sketch, width - 2.0 * PADDING);
        let inner = self.as_graph(group, width).unwrap_or_else(|| self.contents(group, width));
        let name = &shape::open_names(std::slice::from_ref(&sketch.groups[group].name), width)[0];
        let title = Lettering::new(Kind::Collapsed, Some(&sketch.groups[group].caption), name);
        let mut shape = title.finish(Item::Group(group), Form::Open, step, inner.size.width + 2.0 * PADDING);
        let corner = Point { x: (shape.size.width - inner.size.width) / 2.0, y: shape.size.height };
        shape.size.height += inner.size.height + PADDING;
        let mut drawing = alone(shape);
        drawing.place(inner, corner);
        drawing
    }

    /// A group of plain nodes shows the arrows between them, if it has any and they fit.
    fn as_graph(&self, group: usize, width: f32) -> Option<Drawing> {
        let (sketch, links) = (self.graph.sketch, self.graph.links);
        let plain = |item: &Item| match *item {
            Item::Node(node) if links.headed[node].len() == 1 => Some(node),
            _ => None,
        };
        let nodes: Vec<usize> = sketch.groups[group].items.iter().map(plain).collect::<Option<_>>()?;
        let mut edges = nodes.iter().flat_map(|&node| &links.outgoing[node]).map(|&edge| &sketch.edges[edge]);
        edges.find(|edge| edge.relation != Relation::Given && nodes.contains(&edge.to))?;
        let room = Size { width, height: self.graph.room.height - 80.0 };
        Graph { room, ..*self.graph }.first_that_fits(&nodes, Style::NAMES)
    }
}

fn alone(shape: crate::Shape) -> Drawing {
    Drawing { size: shape.size, shapes: vec![shape], ..Drawing::default() }
}
