//! What both views show of a PMC: its name, and a metaobject's card and inspection.

use super::replay::{Metaobject, Replay, Stored};
use crate::sketch::card::{Card, Cell, Row};
use crate::{Entry, Inspection, Kind, LineStyle};
use quadrinity_core::trace::{PmcRef, TypeId};

/// The most entries of an order that a sentence names.
const MOST_NAMES: usize = 12;

impl Replay<'_> {
    /// Which PMC type a metaobject has: Class, PMCProxy or Role.
    pub fn how(&self, id: TypeId) -> &str {
        self.history.find(id).map_or("Class", |found| &self.history[found].info.how)
    }

    pub fn type_name(&self, id: TypeId) -> String {
        match self.history.name_of(id) {
            "" => format!("(anonymous {})", self.how(id)),
            name => name.to_owned(),
        }
    }

    pub fn name(&self, pmc: PmcRef) -> String {
        let name = self.type_name(pmc.type_id());
        match pmc {
            PmcRef::Object { object, .. } => format!("{name} #{object}"),
            PmcRef::Builtin { .. } if name == "Null" => "null".into(),
            PmcRef::Builtin { .. } if name.starts_with(['A', 'E', 'I']) => format!("an {name}"),
            PmcRef::Builtin { .. } => format!("a {name}"),
            _ => name,
        }
    }

    pub fn names(&self, pmcs: &[PmcRef]) -> String {
        let names: Vec<String> = pmcs.iter().take(MOST_NAMES).map(|&pmc| self.name(pmc)).collect();
        names.join(", ") + if pmcs.len() > MOST_NAMES { " and more" } else { "" }
    }

    /// A metaobject's card without its parts, and all that the inspector says of it.
    pub fn metaobject_card(&self, id: TypeId, step: usize) -> (Card, Inspection) {
        let (how, name, none) = (self.how(id), self.type_name(id), Metaobject::default());
        let record = self.metaobjects.get(&id).unwrap_or(&none);
        let (kind, caption, origin) = match how {
            "Role" => (Kind::Role, how, "A Role PMC: methods to copy into a class."),
            "Class" => {
                (Kind::Class, how, "A Class PMC: it keeps the methods and overrides of its instances.")
            }
            _ if record.made.is_none() => {
                (Kind::Proxy, "built-in type", "Written in C. Nothing needs its PMCProxy.")
            }
            _ => (Kind::Proxy, how, "Describes a built-in PMC type. It was made when it was first needed."),
        };
        let table = |table: &[Stored]| -> Vec<Entry> {
            let entry = |it: &Stored| {
                let entry = Entry::new(it.name, self.provenance(it), it.step).at(it.sub.span);
                if it.role.is_none() { entry.of_member(it.name) } else { entry }
            };
            table.iter().map(entry).collect()
        };
        let parents = record.parents.iter().map(|&(step, parent, refused)| {
            Entry::new(self.name(parent), if refused { "C3 found no order with it" } else { "" }, step)
        });
        let roles = record.roles.iter().map(|&(step, role, refused)| {
            Entry::new(self.type_name(role), if refused { "refused, for a conflict" } else { "" }, step)
        });
        let order = record.orders.last().into_iter();
        let order =
            order.flat_map(|&(step, mro)| mro.iter().map(move |&it| Entry::new(self.name(it), "", step)));
        let span = record.made.and_then(|made| self.span(made));
        let inspection = Inspection { how: how.into(), ..Inspection::new(&name, origin, span) }
            .with_section("Parents", parents)
            .with_section("Method resolution order", order)
            .with_section("Roles", roles)
            .with_section(
                "Attributes",
                record
                    .attributes
                    .iter()
                    .map(|&(step, name)| Entry::new(name, "", step).at(self.span(step)).of_member(name)),
            )
            .with_section("Methods", table(&record.methods))
            .with_section("Vtable overrides", table(&record.overrides));
        (Card::new(kind, caption, &name, step), inspection)
    }

    fn provenance(&self, stored: &Stored) -> String {
        match stored.role {
            Some(role) => format!("from {}", self.type_name(role)),
            None if stored.sub.name != stored.name => format!("Sub '{}'", stored.sub.name),
            None => String::new(),
        }
    }

    pub fn rows(&self, table: &[Stored]) -> Vec<Row> {
        let row = |stored: &Stored| {
            let style = if stored.role.is_some() { LineStyle::Gained } else { LineStyle::Plain };
            let cell = |text: &str, style| Cell::new(text, style, stored.step).until(stored.until);
            let remark = Some(self.provenance(stored)).filter(|remark| !remark.is_empty());
            Row {
                main: cell(stored.name, style).lit_at(stored.used_at.iter().copied()).of_member(stored.name),
                remarks: remark.map(|remark| cell(&remark, LineStyle::Faint)).into_iter().collect(),
            }
        };
        table.iter().map(row).collect()
    }
}
