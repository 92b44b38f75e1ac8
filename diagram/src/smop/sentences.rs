//! A sentence for each of SMOP's decisions, and the objects that it concerns.

use super::world::World;
use crate::text::listed;
use quadrinity_core::trace::{ObjectOrigin, PileAnswer, PileEnd, SlotPlace, SmopEvent};

pub fn sentence(world: &World, event: &SmopEvent) -> String {
    let title = |thing: &u32| world.title(*thing);
    match event {
        SmopEvent::SmopPrototypeCreated { object, cloned_from: Some(original), .. } => format!(
            "Cloning the prototype {} makes a new one, {}, with its own pile, class storage and HOW.",
            title(original),
            title(object)
        ),
        SmopEvent::SmopPrototypeCreated { object, role: true, .. } => {
            format!(
                "The role {} is used. It stays whole: no class gets a copy of its members.",
                title(object)
            )
        }
        SmopEvent::SmopPrototypeCreated { object, .. } => {
            format!(
                "The class {} is declared. It is an undefined object, and its own prototype.",
                title(object)
            )
        }
        SmopEvent::SmopObjectCreated { object, cloned_from: Some(original), prototype, .. } => {
            format!(
                "{} is a clone of {}, with the same prototype, {}.",
                title(object),
                title(original),
                title(prototype)
            )
        }
        SmopEvent::SmopObjectCreated { object, origin: ObjectOrigin::Whence, .. } => {
            format!(
                "{} is made with a WHENCE closure in place of storage, so it is still undefined.",
                title(object)
            )
        }
        SmopEvent::SmopObjectCreated { object, prototype, .. } => {
            format!("{} is made. Its pile holds only its prototype, {}.", title(object), title(prototype))
        }
        SmopEvent::SmopPiled { object, entry, end, at_run_time, .. } => {
            let (word, place) = match end {
                PileEnd::Top => ("is", "the top of its pile, to be asked last"),
                PileEnd::Bottom => ("does", "the bottom of its pile, to be asked first"),
            };
            let when = if *at_run_time { "At run time, " } else { "" };
            format!("{when}{} {word} {1}, so {1} goes on {place}.", title(object), title(entry))
        }
        SmopEvent::SmopMethodAdded { object, method, .. } => {
            format!(
                "{} gains its own method '{}', which comes before any on its pile.",
                title(object),
                method.name
            )
        }
        SmopEvent::SmopEntryAsked { name, entry, through, answer, .. } => {
            let asked = match through {
                Some(through) => {
                    format!("{}, on the pile of {}, is asked for '{name}'", title(entry), title(through))
                }
                None => format!("{} itself is asked for '{name}'", title(entry)),
            };
            match answer {
                PileAnswer::Has => format!("{asked}, and has it."),
                PileAnswer::OnlySubmethod => {
                    format!("{asked}, but has it only as a submethod, which is not inherited.")
                }
                _ => format!("{asked}, and has none."),
            }
        }
        SmopEvent::SmopLookupEnded { invocant, name, holder: Some(holder), hidden, .. } => {
            let hides = match listed(hidden.iter().map(|it| title(it).to_owned())) {
                none if none.is_empty() => none,
                others => format!(" It hides the one in {others}."),
            };
            format!("Calling '{name}' on {} runs the method of {}.{hides}", title(invocant), title(holder))
        }
        SmopEvent::SmopLookupEnded { invocant, name, builtin, .. } => {
            let result =
                if *builtin { "so the built-in one or a FALLBACK runs" } else { "and it is not built in" };
            format!("Nothing that {} is composed of has a method '{name}', {result}.", title(invocant))
        }
        SmopEvent::SmopPileAsked { object, check: None, .. } => {
            format!("The pile of {} is looked at.", title(object))
        }
        SmopEvent::SmopPileAsked { object, check: Some(check), .. } => {
            format!(
                "{} {} {}.",
                title(object),
                if check.matched { "matches" } else { "does not match" },
                check.name
            )
        }
        SmopEvent::SmopVivified { object, .. } => {
            format!("The storage of {} is needed, so its WHENCE closure runs and is dropped.", title(object))
        }
        SmopEvent::SmopSubmethodRan { object, participant, name, .. } => {
            format!("The {name} of {} runs for {}.", title(participant), title(object))
        }
        SmopEvent::SmopSpaceFilled { object, participant, slots, late, .. } => {
            let why = if *late { ", which was composed after it was built" } else { "" };
            let holds = match listed(slots.iter().map(|slot| format!("{} = {}", slot.name, slot.value))) {
                none if none.is_empty() => " It has no slots.".into(),
                slots => format!(" It holds {slots}."),
            };
            format!("{} gets a space for {}{why}.{holds}", title(object), title(participant))
        }
        SmopEvent::SmopSlotSought { invocant, participant, name, place, .. } => {
            let (invocant, owner) = (title(invocant), title(participant));
            match place {
                SlotPlace::Object => {
                    format!("A method of {owner} finds {name} in the space that {invocant} has for {owner}.")
                }
                SlotPlace::Class => format!(
                    "{invocant} has no {name} for {owner}, so it is found in the class storage of {owner}."
                ),
                _ => format!(
                    "{invocant} has no instance storage, and the class storage of {owner} has no {name}."
                ),
            }
        }
        SmopEvent::SmopSlotChanged { object, participant, slot, .. } => {
            let place = match object {
                Some(object) => format!("the space that {} has for {}", title(object), title(participant)),
                None => format!("the class storage of {}", title(participant)),
            };
            format!("In {place}, {} is now {}.", slot.name, slot.value)
        }
        _ => String::new(),
    }
}

pub fn concerned(event: &SmopEvent) -> Vec<u32> {
    match *event {
        SmopEvent::SmopPrototypeCreated { object, .. }
        | SmopEvent::SmopObjectCreated { object, .. }
        | SmopEvent::SmopMethodAdded { object, .. }
        | SmopEvent::SmopVivified { object, .. }
        | SmopEvent::SmopPileAsked { object, .. }
        | SmopEvent::SmopSpaceFilled { object, .. }
        | SmopEvent::SmopEntryAsked { entry: object, .. } => vec![object],
        SmopEvent::SmopPiled { object, entry: other, .. }
        | SmopEvent::SmopSubmethodRan { object, participant: other, .. }
        | SmopEvent::SmopSlotSought { invocant: object, participant: other, .. } => vec![object, other],
        SmopEvent::SmopLookupEnded { invocant, holder, .. } => [invocant].into_iter().chain(holder).collect(),
        SmopEvent::SmopSlotChanged { object, participant, .. } => vec![object.unwrap_or(participant)],
        _ => Vec::new(),
    }
}
