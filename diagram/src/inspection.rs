//! What the inspector shows: how any model fills it, and everything that the trace says of a Raku type.

use crate::history::{History, Origin, Transfer, Type, argument};
use crate::prose::{declaration, described, fate, provenance, rejection_reason};
use crate::{Entry, Inspection, Kind, Relation, Section};
use quadrinity_core::Span;

/// A longer section ends by saying how many entries it leaves out.
const MOST_ENTRIES: usize = 200;

impl Inspection {
    /// `origin` is a sentence on where it came from.
    pub(crate) fn new(name: impl Into<String>, origin: impl Into<String>, span: Option<Span>) -> Self {
        Self { name: name.into(), origin: origin.into(), span, ..Self::default() }
    }

    /// Adds a section, unless it would be empty. A very long one is cut short.
    pub(crate) fn with_section(mut self, title: &str, entries: impl IntoIterator<Item = Entry>) -> Self {
        self.sections.extend(section(title, &mut entries.into_iter()));
        self
    }
}

impl Entry {
    pub(crate) fn new(code: impl Into<String>, remark: impl Into<String>, step: usize) -> Self {
        Self { code: code.into(), remark: remark.into(), span: None, step }
    }
}

pub fn of(history: &History, subject: Type) -> Inspection {
    let record = &history[subject];

    let arguments = match record.origin {
        Origin::Curried { arguments, .. } => arguments,
        _ => &[],
    };
    let (environment_step, environment) = record.environment.unwrap_or_default();
    let (order_step, order) = record.method_order.unwrap_or_default();
    let moved = |transfer: &Transfer, remark| {
        let member = &transfer.migration.member;
        Entry { span: member.span, ..Entry::new(declaration(member), remark, transfer.step) }
    };
    let links: Vec<_> =
        history.links.iter().filter(|link| link.from == subject || link.to == subject).collect();
    let linked = |relation: Relation, is_incoming: bool| {
        links.iter().filter(move |link| link.relation == relation).filter_map(move |link| {
            let (near, far) = if is_incoming { (link.to, link.from) } else { (link.from, link.to) };
            (near == subject).then(|| type_entry(history, far, link.step))
        })
    };

    let sections = [
        section("Candidates", &mut linked(Relation::CandidateOf, true)),
        section("Curryings", &mut linked(Relation::CurriedFrom, true)),
        section(
            "Arguments",
            &mut arguments.iter().map(|each| Entry::new(argument(each), String::new(), record.step)),
        ),
        section("Wraps", &mut linked(Relation::Wraps, false)),
        section("Accepts", &mut linked(Relation::Accepts, false)),
        section(
            "Type environment",
            &mut environment.iter().map(|binding| {
                let code =
                    format!("{} → {}", binding.name.as_deref().unwrap_or_default(), binding.value.text);
                let value = binding.value.type_object.and_then(|id| history.find(id));
                let remark = value.map_or("", |value| history[value].kind.name());
                Entry::new(code, remark.to_owned(), environment_step)
            }),
        ),
        section(
            "Members",
            &mut record.members.iter().map(|&(step, member)| Entry {
                span: member.span,
                ..Entry::new(declaration(member), String::new(), step)
            }),
        ),
        section(
            "Members from roles",
            &mut record.incoming.iter().map(|each| moved(each, provenance(history, each))),
        ),
        section(
            "When it was applied",
            &mut record.outgoing.iter().map(|each| moved(each, fate(history, each))),
        ),
        section(
            "Inherited methods",
            &mut history.inherited(subject).iter().map(|each| Entry {
                span: each.member.span,
                ..Entry::new(
                    declaration(each.member),
                    each.fate(history),
                    each.hidden_by.map_or(each.step, |(_, step)| step),
                )
            }),
        ),
        section("Does", &mut linked(Relation::Does, false)),
        section("Built with", &mut linked(Relation::Composes, false)),
        section("Concretizations", &mut linked(Relation::SpecializedFrom, true)),
        section(
            "Passed over for",
            &mut record.rejections.iter().map(|&(step, consumer, rejection)| Entry {
                remark: format!("this candidate {}", rejection_reason(rejection)),
                ..type_entry(history, consumer, step)
            }),
        ),
        section("Parents", &mut linked(Relation::Is, false)),
        section(
            "Method resolution order",
            &mut order.iter().filter_map(|&id| Some(type_entry(history, history.find(id)?, order_step))),
        ),
    ];
    Inspection {
        name: record.info.name.clone(),
        how: record.info.how.clone(),
        flags: record.info.archetypes.clone(),
        origin: origin(history, subject),
        span: record.info.span,
        sections: sections.into_iter().flatten().collect(),
    }
}

pub fn of_stand_in(
    history: &History,
    name: String,
    origin: String,
    by_kind: &[(Kind, Vec<Type>)],
) -> Inspection {
    let sections = by_kind.iter().filter_map(|(kind, types)| {
        let mut entries = types.iter().map(|&each| type_entry(history, each, history[each].step));
        section(&kind.counted(types.len()), &mut entries)
    });
    Inspection { name, origin, sections: sections.collect(), ..Inspection::default() }
}

fn section(title: &str, all: &mut dyn Iterator<Item = Entry>) -> Option<Section> {
    let mut entries: Vec<Entry> = all.take(MOST_ENTRIES).collect();
    if let (count, Some(step)) = all.fold((0, None), |(count, _), entry| (count + 1, Some(entry.step))) {
        entries.push(Entry::new("…", format!("and {count} more"), step));
    }
    (!entries.is_empty()).then(|| Section { title: title.to_owned(), entries })
}

fn type_entry(history: &History, subject: Type, step: usize) -> Entry {
    let record = &history[subject];
    Entry {
        code: history.title(subject),
        remark: record.kind.name().to_owned(),
        span: record.info.span,
        step,
    }
}

fn origin(history: &History, subject: Type) -> String {
    let record = &history[subject];
    let the = |other| described(history, other);
    let place =
        record.info.span.map(|span| format!(" on line {}", history.line_of(span))).unwrap_or_default();
    match (record.origin, record.kind) {
        _ if record.info.builtin => "Built into the language.".to_owned(),
        (Origin::Curried { role, .. }, _) => format!("Made{place}, by giving arguments to {}.", the(role)),
        (Origin::Specialized { candidate, consumer }, _) => {
            format!("Specialized from {} for {}.", the(candidate), the(consumer))
        }
        (Origin::Punned { role }, _) => {
            format!("Made{place} as the pun of {}, which was used as a class.", the(role))
        }
        (Origin::Mixed { base }, _) => format!("Made{place}, by mixing roles into {}.", the(base)),
        (Origin::Composalized { source }, _) => {
            format!("Made by {}, to be composed in its place.", the(source))
        }
        (_, Kind::Group) => format!("Made{place}, by the first declaration of a role with this name."),
        (_, Kind::Definite | Kind::Coercion) => format!("First used{place}."),
        _ => format!("Declared{place}."),
    }
}
