//! What the timeline says of each event.

use super::replay::{Lookup, Replay, Visit};
use crate::text::{counted, listed, shortened};
use quadrinity_core::trace::{LookupKind, LookupStep, ParrotEvent, PmcRef, SubRef, TypeId, VtableAnswer};

pub fn quoted(name: &str) -> String {
    format!("'{}'", shortened(name, 48))
}

pub fn sub_name(sub: &SubRef) -> String {
    format!("the {} {}", if sub.span.is_some() { "Sub" } else { "native method" }, quoted(&sub.name))
}

impl Replay<'_> {
    /// As in "the Class Foo", "the object Foo #1" or "an Integer".
    pub fn described(&self, pmc: PmcRef) -> String {
        match pmc {
            PmcRef::Metaobject { id } => format!("the {} {}", self.how(id), self.name(pmc)),
            PmcRef::Object { .. } => format!("the object {}", self.name(pmc)),
            _ => self.name(pmc),
        }
    }

    pub fn listed(&self, types: &[TypeId]) -> String {
        listed(types.iter().map(|&id| self.type_name(id)))
    }

    pub fn sentence(&self, step: usize, event: &ParrotEvent) -> String {
        let name = |id: &TypeId| self.type_name(*id);
        let lookup = self.lookups.get(&self.start_of(step));
        match event {
            ParrotEvent::PmcMetaobjectMade { target, .. } => match self.how(*target) {
                "PMCProxy" => {
                    format!("The built-in type {} gets its PMCProxy, now that one is needed.", name(target))
                }
                how => format!("A {how} PMC is made for {}.", name(target)),
            },
            ParrotEvent::PmcSubStored { target, name: key, sub, overrides, from_namespace, .. } => format!(
                "{} keeps {}{} as its {} {}.",
                name(target),
                sub_name(sub),
                if *from_namespace { ", from its namespace," } else { "" },
                if *overrides { "override of the vtable entry" } else { "method" },
                quoted(key),
            ),
            ParrotEvent::PmcAttributeAdded { target, name: attribute, .. } => {
                format!("{} declares the attribute {}.", name(target), quoted(attribute))
            }
            ParrotEvent::PmcParentAdded { target, parent, mro, .. } if mro.is_empty() => {
                format!("With the parent {}, C3 finds no order for {}.", self.name(*parent), name(target))
            }
            ParrotEvent::PmcParentAdded { target, parent, mro, .. } => {
                format!(
                    "{} gains the parent {}. Its MRO is {}.",
                    name(target),
                    self.name(*parent),
                    self.names(mro)
                )
            }
            ParrotEvent::PmcMroInspected { target, mro, .. } => {
                format!("The program reads the MRO of {}: {}.", name(target), self.names(mro))
            }
            ParrotEvent::PmcRoleComposed { target, role, methods, conflict, .. } => match conflict {
                Some(conflict) => format!(
                    "{} cannot take the role {}: it already has a method {}.",
                    name(target),
                    name(role),
                    quoted(&conflict.name)
                ),
                None => format!(
                    "{} copies {} from the role {}.",
                    name(target),
                    counted(methods.len(), "method"),
                    name(role)
                ),
            },
            ParrotEvent::PmcObjectMade { object, class, slots, .. } => {
                format!(
                    "{0} makes the Object PMC {0} #{object}, with {1}.",
                    name(class),
                    counted(slots.len(), "slot")
                )
            }
            ParrotEvent::PmcAttributeUsed { object, class, slot, stored, .. } => {
                let (object, slot) = (format!("{} #{object}", name(class)), self.slot_name(*class, *slot));
                match stored {
                    Some(value) => format!("{object} stores {} in {slot}.", self.described(*value)),
                    None => format!("{object} reads {slot}."),
                }
            }
            ParrotEvent::PmcTypeChecked { invocant, does, wanted, result, .. } => {
                let (check, answer) =
                    (if *does { "does" } else { "isa" }, if *result { "yes" } else { "no" });
                format!(
                    "Asked whether it {check} {}, {} says {answer}.",
                    quoted(wanted),
                    self.name(*invocant)
                )
            }
            ParrotEvent::PmcLookupStarted { .. } if let Some(lookup) = lookup => self.start_sentence(lookup),
            &ParrotEvent::PmcLookupStepped { entry, step: result, ref rest, .. }
                if let Some(lookup) = lookup =>
            {
                self.visit_sentence(lookup, &Visit { step, entry, result, rest })
            }
            ParrotEvent::PmcLookupEnded { .. } if let Some(lookup) = lookup => self.end_sentence(lookup),
            ParrotEvent::PmcVtableCalled { invocant, entry, answer, hidden, .. } => {
                let start = format!("The vtable entry {entry} of {}", self.described(*invocant));
                match answer {
                    VtableAnswer::Override { owner, .. } => {
                        format!("{start} runs the override in {}.", name(owner))
                    }
                    VtableAnswer::Proxy { owner, .. } => {
                        format!("{start} is forwarded to the real {} in its attribute 'proxy'.", name(owner))
                    }
                    _ if matches!(invocant, PmcRef::Object { .. }) => format!("{start} finds no override."),
                    _ if hidden.is_empty() => format!("{start} runs its own built-in code."),
                    _ => format!(
                        "{start} runs its own built-in code, and ignores the override in its PMCProxy."
                    ),
                }
            }
            _ => String::new(),
        }
    }

    /// All instances of a class have the same slots.
    pub fn slot_name(&self, class: TypeId, slot: u32) -> String {
        match self.metaobjects.get(&class).and_then(|class| class.slots.get(slot as usize)) {
            Some((owner, name)) => {
                format!("slot {slot}, the attribute {} of {}", quoted(name), self.type_name(*owner))
            }
            None => format!("slot {slot}"),
        }
    }

    pub fn start_sentence(&self, lookup: &Lookup) -> String {
        let (who, name, order) =
            (self.described(lookup.invocant), quoted(lookup.name), self.names(lookup.order));
        match lookup.kind {
            LookupKind::FindClassMethod if order.is_empty() => {
                format!("find_class_method asks {who} for {name}, with an empty iterator.")
            }
            LookupKind::FindClassMethod => {
                format!("find_class_method asks {who} for {name}, with an iterator over {order}.")
            }
            LookupKind::FindMethodOfClass => {
                format!(
                    "The method find_method of {who} looks for {name} on behalf of its instances, in {order}."
                )
            }
            _ if matches!(lookup.invocant, PmcRef::Metaobject { .. }) => {
                format!("find_method looks for {name} to call on {who} itself, so in the built-in {order}.")
            }
            _ => format!("find_method looks for {name} for {who}, whose MRO is {order}."),
        }
    }

    pub fn visit_sentence(&self, lookup: &Lookup, visit: &Visit) -> String {
        let (entry, name) = (self.name(visit.entry), quoted(lookup.name));
        match (visit.result, visit.rest.first()) {
            (LookupStep::Missed, Some(&next)) => {
                format!(
                    "{entry} has no {name}, so it shifts {} off the iterator and asks that.",
                    self.name(next)
                )
            }
            (LookupStep::Missed, None) if lookup.is_proposed() => {
                format!("{entry} has no {name}, and the iterator is empty.")
            }
            (LookupStep::Missed, None) => format!("The methods of {entry} have no {name}."),
            (LookupStep::Skipped, _) => format!("{entry} is not a class, so find_method skips it."),
            (LookupStep::Overridden, _) => {
                format!("{entry} overrides {}, so that Sub takes the search over.", lookup.entry_name())
            }
            (LookupStep::Cached, _) => {
                format!("The class's method cache has {name} from an earlier search, which ended at {entry}.")
            }
            _ => format!("{entry} has {name} among its own methods."),
        }
    }

    pub fn end_sentence(&self, lookup: &Lookup) -> String {
        let entry = lookup.entry_name();
        match (lookup.end.map(|end| end.found), lookup.winner()) {
            (None, _) => format!("{entry} is cut short."),
            (Some(Some(sub)), Some(winner)) => {
                format!("{entry} gives {}, from {}.", sub_name(sub), self.name(winner.entry))
            }
            (Some(Some(sub)), None) => format!("{entry} gives {}.", sub_name(sub)),
            (Some(None), _) => format!("{entry} finds no {}, and gives a null PMC.", quoted(lookup.name)),
        }
    }
}
