//! Everything that the trace says of a Raku type, for the inspector.

use crate::history::{History, Origin, Transfer, Type, argument};
use crate::members::Table;
use crate::prose::{
    declaration, described, fate, inherited_fate, listed_inheritance, provenance, rejection_reason,
};
use crate::{Entry, Inspection, Kind, Relation};
use quadrinity_core::trace::MemberKind;

pub fn of(history: &History, tables: &[Table], subject: Type) -> Inspection {
    let record = &history[subject];
    let arguments = match record.origin {
        Origin::Curried { arguments, .. } => arguments,
        _ => &[],
    };
    let (environment_step, environment) = record.environment.unwrap_or_default();
    let environment = environment.iter().map(|binding| {
        let code = format!("{} → {}", binding.name.as_deref().unwrap_or_default(), binding.value.text);
        let value = binding.value.type_object.and_then(|id| history.find(id));
        Entry::new(code, value.map_or("", |value| history[value].kind.name()), environment_step)
    });
    let members = record.members.iter().map(|&(step, member)| {
        let remark =
            history.attribute_from_role(subject, member).map(|transfer| provenance(history, transfer));
        let entry = Entry::new(declaration(member), remark.unwrap_or_default(), step).at(member.span);
        // A search finds a member once, where it was written.
        let is_written = member.kind != MemberKind::Accessor && record.kind != Kind::Concretization;
        if is_written { entry.of_member(&member.name) } else { entry }
    });
    let moved = |transfer: &Transfer, remark| {
        let member = &transfer.migration.member;
        Entry::new(declaration(member), remark, transfer.step).at(member.span)
    };
    let inherited = listed_inheritance(tables, subject).into_iter().map(|each| {
        let step = each.hidden_by.map_or(each.step, |(_, step)| step);
        Entry::new(&each.holding.code, inherited_fate(history, &each), step).at(each.holding.span)
    });
    let rejections = record.rejections.iter().map(|&(step, consumer, rejection)| Entry {
        remark: format!("this candidate {}", rejection_reason(rejection)),
        ..type_entry(history, consumer, step)
    });
    let order =
        tables[subject].order.iter().map(|&each| type_entry(history, each, tables[subject].composed_at));
    let sources =
        |relation| history.links_to(subject, relation).map(|link| type_entry(history, link.from, link.step));
    let targets =
        |relation| history.links_from(subject, relation).map(|link| type_entry(history, link.to, link.step));

    let inspection = Inspection::new(&record.info.name, origin(history, subject), record.info.span);
    Inspection { how: record.info.how.clone(), flags: record.info.archetypes.clone(), ..inspection }
        .with_section("Candidates", sources(Relation::CandidateOf))
        .with_section("Curryings", sources(Relation::CurriedFrom))
        .with_section("Arguments", arguments.iter().map(|each| Entry::new(argument(each), "", record.step)))
        .with_section("Wraps", targets(Relation::Wraps))
        .with_section("Accepts", targets(Relation::Accepts))
        .with_section("Type environment", environment)
        .with_section("Members", members)
        .with_section(
            "Members from roles",
            record.incoming.iter().map(|each| moved(each, provenance(history, each))),
        )
        .with_section(
            "When it was applied",
            record.outgoing.iter().map(|each| moved(each, fate(history, each))),
        )
        .with_section("Inherited methods", inherited)
        .with_section("Does", targets(Relation::Does))
        .with_section("Built with", targets(Relation::Composes))
        .with_section("Concretizations", sources(Relation::SpecializedFrom))
        .with_section("Passed over for", rejections)
        .with_section("Parents", targets(Relation::Is))
        .with_section("Method resolution order", order)
}

fn type_entry(history: &History, subject: Type, step: usize) -> Entry {
    Entry::new(history.title(subject), history[subject].kind.name(), step).at(history[subject].info.span)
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
