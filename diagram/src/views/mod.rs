//! What each view shows of a history: which types and links, and what is written on them.

mod archetypes;
mod concretizations;
mod hierarchy;
mod life_cycle;

use crate::card::{Card, Row};
use crate::collapse::Room;
use crate::geometry::LABEL_COLUMNS;
use crate::graph::Graph;
use crate::history::{History, Link, Origin, Type};
use crate::prose::informative;
use crate::sorting::sort_by_key;
use crate::text::shortened;
use crate::{Drawing, Kind, Options, Relation, View, explain, timeline};
use quadrinity_core::trace::Archetype;

pub struct Selection {
    /// In order of appearance. Holds both ends of each link.
    pub types: Vec<Type>,
    pub links: Vec<Link>,
    /// For each type, the one whose node stands for it. Empty if each stands for itself.
    pub drawn_as: Vec<Type>,
    pub room: Room,
    /// Writes the card of a type, in brief if asked, which leaves the rest to the inspector.
    pub card: fn(&History, Type, bool) -> Card,
    pub notes: Vec<String>,
}

impl Selection {
    pub fn drawn_as(&self, subject: Type) -> Type {
        self.drawn_as.get(subject).copied().unwrap_or(subject)
    }
}

/// One of Raku's views, yet to be laid out.
pub fn draft(history: &History, options: &Options) -> Drawing {
    let graph = Graph::build(history, options);
    Drawing { explanations: explain::placed(history, &graph), ..of_graph(history, graph, options) }
}

pub fn unexplained_draft(history: &History, options: &Options) -> Drawing {
    let graph = Graph::build(history, options);
    Drawing { is_unexplained: explain::failure_has_cause(history), ..of_graph(history, graph, options) }
}

fn of_graph(history: &History, graph: Graph, options: &Options) -> Drawing {
    let steps = timeline::steps(history, &graph);
    let flag_table = match options.view {
        View::Archetypes => archetypes::flag_table(history, &graph, options),
        _ => Vec::new(),
    };
    let Graph { nodes, edges, notes, types, focus, .. } = graph;
    let points_upward = matches!(options.view, View::LifeCycle | View::Hierarchy);
    Drawing { points_upward, nodes, edges, steps, flag_table, notes, types, focus, ..Drawing::default() }
}

pub fn select(history: &History, options: &Options) -> Selection {
    match options.view {
        View::Archetypes => archetypes::select(history, options),
        View::Concretizations => concretizations::select(history),
        View::Hierarchy => hierarchy::select(history, options),
        _ => life_cycle::select(history, options),
    }
}

pub fn label(history: &History, link: &Link, view: View) -> Vec<String> {
    let mut lines = vec![link.relation.label().to_owned()];
    lines.extend(link.via.map(|currying| shortened(&history.title(currying), LABEL_COLUMNS)));
    lines.extend(link.needed.map(|flag| format!("not {}", flag.name())));
    if view == View::Archetypes && matches!(link.relation, Relation::Wraps | Relation::Accepts) {
        let flags = archetypes::flags_along(history, link.from, link.relation, link.to);
        lines.extend(flags.map(|flag| format!("{} shows through", flag.name())));
    }
    if view == View::Archetypes {
        let at_work = match link.relation {
            Relation::PunOf => Some(Archetype::Inheritalizable),
            Relation::MadeFrom => Some(Archetype::Composalizable),
            _ => None,
        };
        let at_work = at_work.filter(|flag| history[link.to].info.archetypes.contains(flag));
        lines.extend(at_work.map(|flag| format!("({})", flag.name())));
    }
    lines
}

/// The types that are `wanted` or at an end of one of `links`, in order of appearance.
fn types_with(history: &History, links: &[Link], wanted: impl Fn(Type) -> bool) -> Vec<Type> {
    let mut is_linked = vec![false; history.records.len()];
    for link in links {
        (is_linked[link.from], is_linked[link.to]) = (true, true);
    }
    let mut types: Vec<Type> = (0..is_linked.len()).filter(|&each| is_linked[each] || wanted(each)).collect();
    sort_by_key(&mut types, |&each| history[each].step);
    types
}

/// What `view` calls a type.
pub fn kind_in(history: &History, subject: Type, view: View) -> Kind {
    match history[subject].kind {
        Kind::Candidate if view == View::Hierarchy => Kind::Role,
        kind => kind,
    }
}

/// A card with only its kind and its name.
fn blank_card(history: &History, subject: Type, view: View) -> Card {
    let record = &history[subject];
    let kind = kind_in(history, subject, view).name();
    let caption = match (record.origin, record.info.span) {
        _ if record.info.builtin => format!("built-in {kind}"),
        (Origin::Punned { .. }, _) => format!("{kind} · pun"),
        (Origin::Mixed { .. }, _) => format!("{kind} · mixin"),
        (Origin::Declared, Some(span)) if record.kind == Kind::Candidate => {
            format!("{kind} · line {}", history.line_of(span))
        }
        _ => kind.to_owned(),
    };
    Card::new(kind_in(history, subject, view), &caption, &history.title(subject), record.step)
}

fn environment_rows(history: &History, subject: Type) -> Vec<Row> {
    let Some((step, environment)) = history[subject].environment else { return Vec::new() };
    let rows = informative(environment).map(|(name, value)| format!("{name} → {value}"));
    rows.map(|text| Row::plain(text, step)).collect()
}
