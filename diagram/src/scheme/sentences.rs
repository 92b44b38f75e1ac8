//! A sentence for each event.

use super::world::{World, in_brackets};
use crate::text::{counted, listed, printable};
use quadrinity_core::SlotPolicy;
use quadrinity_core::trace::{SchemeEvent, SchemeQualifier, SchemeSlot, SchemeSlotRefusal, TypeId};

pub fn sentence(world: &World, event: &SchemeEvent) -> String {
    use SchemeEvent::*;
    let name = |class: &TypeId| world.name(*class);
    printable(&match event {
        ClassDefined { class, metaclass, supers, .. } => {
            let extends = if supers.is_empty() {
                String::new()
            } else {
                format!(" extends {}, and", listed(supers.iter().map(name)))
            };
            format!("The new class {}{extends} is an instance of {}.", name(class), name(metaclass))
        }
        PrecedenceComputed { class, order, blocked, .. } if order.is_empty() => {
            format!(
                "{} can have no precedence list: its superclasses leave no place for {}.",
                name(class),
                listed(blocked.iter().map(name))
            )
        }
        PrecedenceComputed { class, order, .. } => {
            format!("The precedence list of {} is {}.", name(class), world.list(order))
        }
        SlotsComputed { class, slots, .. } if slots.is_empty() => format!("{} has no slots.", name(class)),
        SlotsComputed { class, slots, .. } => {
            let moves = slots.iter().enumerate().filter(|&(index, slot)| has_moved(slot, index));
            let moves = listed(
                moves.map(|(index, slot)| format!("{} moves from index {} to {index}", slot.name, slot.home)),
            );
            let layout = in_brackets(slots.iter().map(|slot| slot.name.clone()));
            format!(
                "The slots of {} are laid out as {layout}{}{moves}.",
                name(class),
                if moves.is_empty() { "" } else { ", so " }
            )
        }
        RecordTypeDescribed { class, reused: true, .. } => {
            format!("{} is nongenerative, so the record type that has its uid is used again.", name(class))
        }
        RecordTypeDescribed { class, .. } => {
            format!("The class {} and its record-type descriptor are linked to each other.", name(class))
        }
        ConstructorDescribed { class, protocol, .. } => {
            let protocol = if *protocol { "a protocol of its own" } else { "the default protocol" };
            format!("{} gets a constructor descriptor with {protocol}.", name(class))
        }
        GenericDefined { generic, .. } => {
            format!("{} is a new generic function, with no methods yet.", generic.name)
        }
        GenericMethodAdded { generic, method, replaced, .. } => {
            let replacing =
                if replaced.is_some() { ", in place of the one with the same specializers" } else { "" };
            format!("{} gains the method {}{replacing}.", generic.name, world.method(method))
        }
        GenericApplied { generic, arguments, applicable, rejected, .. } => {
            let (call, all) =
                (world.call(&generic.name, arguments), counted(applicable.len() + rejected.len(), "method"));
            match applicable.first() {
                None => format!("No method applies to {call}."),
                _ if applicable.iter().all(|it| it.method.qualifier != SchemeQualifier::Primary) => {
                    format!("No primary method applies to {call}, so none runs.")
                }
                Some(first) => format!(
                    "{call} fits {} of {all}, and {} is first in line.",
                    applicable.len(),
                    world.method(&first.method)
                ),
            }
        }
        GenericMethodEntered { generic, method, from, .. } => {
            let method = format!(
                "the {}method {} of {}",
                if method.span.is_none() { "built-in " } else { "" },
                world.method(method),
                generic.name
            );
            match from {
                Some(from) => format!("call-next-method in {} leads to {method}.", world.method(from)),
                None => format!("Now {method} runs."),
            }
        }
        NextMethodMissing { generic, from, .. } => {
            format!("The method {} of {} has no next method.", world.method(from), generic.name)
        }
        InstanceFilled { class, slots, .. } => {
            let values = slots.iter().zip(0..).filter_map(|(filling, index)| {
                Some(format!("{} is {}", world.slot(*class, Some(index))?.name, filling.value.as_ref()?))
            });
            match listed(values) {
                values if values.is_empty() => format!("A new {} is initialised.", name(class)),
                values => format!("In a new {}, {values}.", name(class)),
            }
        }
        SlotAccessed { value: Some(value), write, .. } => {
            format!("{} It {} {value}.", access(world, event), if *write { "writes" } else { "reads" })
        }
        SlotAccessed { .. } => access(world, event),
        _ => String::new(),
    })
}

/// What came of a slot access, whatever the value was.
pub fn access(world: &World, event: &SchemeEvent) -> String {
    let &SchemeEvent::SlotAccessed { class, through, ref name, index, meant, refusal, .. } = event else {
        return String::new();
    };
    let (own, layout) = (world.name(class), world.name(through.unwrap_or(class)));
    let at = index.unwrap_or_default();
    match (refusal, world.slot(class, index)) {
        (Some(SchemeSlotRefusal::Missing), _) => format!("{layout} has no slot named {name}."),
        (Some(SchemeSlotRefusal::Unbound), _) => format!("The slot {name} of this {own} has no value."),
        (Some(SchemeSlotRefusal::Immutable), _) => format!("The slot {name} of {own} is immutable."),
        (Some(_), _) => {
            format!("This {own} is no instance of {layout}, so {name} cannot be reached through that class.")
        }
        (None, Some(reached)) if index != meant => format!(
            "The wrong slot: {layout} has {name} at index {at}, but there this {own} keeps the {} of {}.",
            reached.name,
            world.name(reached.owner)
        ),
        _ if through.is_some_and(|through| through != class) => {
            format!("{layout} has {name} at index {at}, and so does this {own}.")
        }
        _ => format!("{own} has {name} at index {at}."),
    }
}

pub fn has_moved(slot: &SchemeSlot, index: usize) -> bool {
    slot.home as usize != index
}

/// What the switch, the pictures and the explanations all call it. Flags and links use its first word.
pub fn policy_name(policy: SlotPolicy) -> &'static str {
    match policy {
        SlotPolicy::Old => "old: subclass first, duplicates dropped",
        SlotPolicy::Clos => "clos: same names merged",
        _ => "article: parents first, duplicates kept",
    }
}

pub fn policy_rule(policy: SlotPolicy) -> &'static str {
    match policy {
        SlotPolicy::Old => {
            "The policy 'old' goes along the precedence list, subclass first, and drops a slot whose name is taken."
        }
        SlotPolicy::Clos => {
            "The policy 'clos' goes along the precedence list backwards, and merges slots of one name."
        }
        _ => {
            "The policy 'article' goes along the precedence list backwards, and keeps slots of one name apart."
        }
    }
}

/// The other classes that declare a slot's name, and what became of their slots.
pub fn absorbed(world: &World, policy: Option<SlotPolicy>, slot: &SchemeSlot) -> Option<String> {
    let verb = if policy == Some(SlotPolicy::Old) { "replaces" } else { "merged with" };
    let owners = listed(slot.absorbed.iter().map(|&class| format!("{}'s", world.name(class))));
    (!owners.is_empty()).then(|| format!("{verb} {owners}"))
}
