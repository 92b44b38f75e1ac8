//! What each of Raku's views shows of a history: which types and links, and what is written on them.

mod archetypes;
mod assemble;
mod concretizations;
mod hierarchy;
mod life_cycle;

pub use assemble::{sketch, unexplained_sketch};

use crate::geometry::LABEL_COLUMNS;
use crate::history::{History, Link, Origin, Type};
use crate::members::Table;
use crate::models::{Declaration, Face};
use crate::prose::{declaration, informative};
use crate::sketch::Manner;
use crate::sketch::card::{Card, Cell, Row, STAND_IN};
use crate::text::shortened;
use crate::{Kind, LineStyle, Options, Relation, View};
use quadrinity_core::trace::{Archetype, Member};

pub const RAKU: Declaration = Declaration {
    face: Face {
        title: "Raku",
        language: None,
        views: &[View::LifeCycle, View::Archetypes, View::Concretizations, View::Hierarchy, View::Members],
        question_prompt: "Type an expression, or select a call",
    },
    sketch,
    explanations: crate::explain::of_raku,
    dialect: crate::compare::RAKU,
};

struct Selection {
    /// In order of appearance. Holds both ends of each link.
    types: Vec<Type>,
    links: Vec<Link>,
    /// For each type, the one whose node stands for it. Empty if each stands for itself.
    drawn_as: Vec<Type>,
    manner: Manner,
    card: fn(&History, &[Table], Type) -> Card,
    /// The type under which an overview counts another.
    head: fn(&History, Type) -> Type,
    notes: Vec<String>,
}

impl Selection {
    fn drawn_as(&self, subject: Type) -> Type {
        self.drawn_as.get(subject).copied().unwrap_or(subject)
    }
}

fn select(history: &History, options: &Options) -> Selection {
    match options.view {
        View::Archetypes => archetypes::select(history, options),
        View::Concretizations => concretizations::select(history),
        View::Hierarchy => hierarchy::select(history, options),
        // The same types can be chosen, but each is shown by its table.
        View::Members => Selection {
            card: |history, _, subject| blank_card(history, subject, View::Hierarchy),
            ..hierarchy::select(history, options)
        },
        _ => life_cycle::select(history, options),
    }
}

fn label(history: &History, link: &Link, view: View) -> Vec<String> {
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
    types.sort_by_key(|&each| history[each].step);
    types
}

/// What `view` calls a type.
fn kind_in(history: &History, subject: Type, view: View) -> Kind {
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
        _ if record.info.stand_in => format!("{kind} · {STAND_IN}"),
        (Origin::Mixed { .. }, _) => format!("{kind} · mixin"),
        (Origin::Declared, Some(span)) if record.kind == Kind::Candidate => {
            format!("{kind} · line {}", history.line_of(span).split(' ').next().unwrap_or_default())
        }
        _ => kind.to_owned(),
    };
    let card = Card {
        is_stand_in: record.info.stand_in,
        ..Card::new(kind_in(history, subject, view), &caption, &history.whole_title(subject), record.step)
    };
    match record.origin {
        Origin::Specialized { consumer, .. } => {
            let qualifier = Some(format!("for {}", history.whole_name(consumer)));
            Card { name: history.whole_name(subject), qualifier, ..card }
        }
        _ => card,
    }
}

fn member_cell(sign: &str, member: &Member, style: LineStyle, step: usize) -> Cell {
    Cell::new(format!("{sign}{}", declaration(member)), style, step).of_member(&member.name)
}

fn environment_rows(history: &History, subject: Type) -> Vec<Row> {
    let Some((step, environment)) = history[subject].environment else { return Vec::new() };
    let rows = informative(environment).map(|(name, value)| format!("{name} → {value}"));
    rows.map(|text| Row::plain(text, step)).collect()
}
