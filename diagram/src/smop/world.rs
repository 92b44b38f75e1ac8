//! Every prototype and object of a SMOP trace, with the step at which each part of it came about.

use quadrinity_core::trace::{Definition, EventKind, ObjectOrigin, PileEnd, SlotPlace, SlotValue, SmopEvent};
use quadrinity_core::{Outcome, Span};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct World<'a> {
    /// By the trace's number.
    pub things: BTreeMap<u32, Thing<'a>>,
    namesakes: BTreeMap<String, usize>,
}

/// A prototype or an object.
#[derive(Default)]
pub struct Thing<'a> {
    /// Tells it from its namesakes: `Dog`, `Dog'` for a clone of that, `Dog #1` for an object.
    pub title: String,
    pub is_role: bool,
    /// Absent for a prototype.
    pub prototype: Option<u32>,
    pub cloned_from: Option<u32>,
    pub step: usize,
    pub span: Option<Span>,
    /// From top to bottom, at the end of the run.
    pub pile: Vec<PileEntry>,
    pub definitions: Vec<(usize, &'a Definition)>,
    /// A prototype has one, its class storage.
    pub spaces: Vec<Space<'a>>,
    pub has_whence: bool,
    pub vivified_at: Option<usize>,
    /// Whether it was the invocant of a lookup.
    pub was_called: bool,
}

pub struct PileEntry {
    pub thing: u32,
    pub by_does: bool,
    pub step: usize,
    /// The steps at which a lookup reached the entry through this pile.
    pub asked_at: Vec<usize>,
}

pub struct Space<'a> {
    pub participant: u32,
    pub step: usize,
    pub slots: Vec<Slot<'a>>,
}

pub struct Slot<'a> {
    pub name: &'a str,
    pub values: Vec<(usize, &'a str)>,
    pub sought_at: Vec<usize>,
}

/// Each event of the model, with the step that it leads to.
pub fn events(outcome: &Outcome) -> impl Iterator<Item = (usize, &SmopEvent)> {
    (1..).zip(&outcome.events).filter_map(|(step, event)| match &event.kind {
        EventKind::Smop(event) => Some((step, event)),
        _ => None,
    })
}

fn space(participant: u32, step: usize, slots: &[SlotValue]) -> Space<'_> {
    Space { participant, step, slots: slots.iter().map(|value| slot(step, value)).collect() }
}

fn slot(step: usize, value: &SlotValue) -> Slot<'_> {
    Slot { name: &value.name, values: vec![(step, &value.value)], sought_at: Vec::new() }
}

impl<'a> World<'a> {
    pub fn replay(outcome: &'a Outcome) -> Self {
        let mut world = Self::default();
        for (step, event) in events(outcome) {
            world.apply(step, outcome.events[step - 1].span, event);
        }
        world
    }

    pub fn title(&self, thing: u32) -> &str {
        self.things.get(&thing).map_or("an object", |thing| &thing.title)
    }

    fn count_namesake(&mut self, name: String) -> usize {
        *self.namesakes.entry(name).and_modify(|count| *count += 1).or_insert(1)
    }

    fn thing(
        &self,
        step: usize,
        span: Option<Span>,
        pile: &[u32],
        definitions: &'a [Definition],
    ) -> Thing<'a> {
        let by_does = |entry| self.things.get(entry).is_some_and(|entry| entry.is_role);
        let pile = pile.iter().map(|entry| PileEntry {
            thing: *entry,
            by_does: by_does(entry),
            step,
            asked_at: Vec::new(),
        });
        let definitions = definitions.iter().map(|definition| (step, definition)).collect();
        Thing { step, span, pile: pile.collect(), definitions, ..Thing::default() }
    }

    fn slots_of(&mut self, holder: u32, participant: u32) -> Option<&mut Vec<Slot<'a>>> {
        let spaces = &mut self.things.get_mut(&holder)?.spaces;
        spaces.iter_mut().find(|space| space.participant == participant).map(|space| &mut space.slots)
    }

    fn apply(&mut self, step: usize, span: Option<Span>, event: &'a SmopEvent) -> Option<()> {
        match *event {
            SmopEvent::SmopPrototypeCreated {
                object,
                ref name,
                role,
                cloned_from,
                ref pile,
                ref definitions,
                ref class_storage,
                ..
            } => {
                let title = match self.count_namesake(name.clone()) {
                    count @ 1..=4 => format!("{name}{}", "'".repeat(count - 1)),
                    count => format!("{name}'{}", count - 1),
                };
                let spaces = vec![space(object, step, class_storage)];
                let thing = Thing {
                    title,
                    is_role: role,
                    cloned_from,
                    spaces,
                    ..self.thing(step, span, pile, definitions)
                };
                self.things.insert(object, thing);
            }
            SmopEvent::SmopObjectCreated {
                object,
                prototype,
                origin,
                cloned_from,
                ref pile,
                ref definitions,
                ..
            } => {
                let stem = format!("{} #", self.title(prototype));
                let title = format!("{stem}{}", self.count_namesake(stem.clone()));
                let (prototype, has_whence) = (Some(prototype), origin == ObjectOrigin::Whence);
                let thing = Thing {
                    title,
                    prototype,
                    cloned_from,
                    has_whence,
                    ..self.thing(step, span, pile, definitions)
                };
                self.things.insert(object, thing);
            }
            SmopEvent::SmopPiled { object, entry, end, .. } => {
                let pile = &mut self.things.get_mut(&object)?.pile;
                let by_does = end == PileEnd::Bottom;
                let entry = PileEntry { thing: entry, by_does, step, asked_at: Vec::new() };
                pile.insert(if by_does { pile.len() } else { 0 }, entry);
            }
            SmopEvent::SmopMethodAdded { object, ref method, .. } => {
                self.things.get_mut(&object)?.definitions.push((step, method));
            }
            SmopEvent::SmopEntryAsked { invocant, entry, through, .. } => {
                self.things.get_mut(&invocant)?.was_called = true;
                let pile = &mut self.things.get_mut(&through?)?.pile;
                pile.iter_mut().rfind(|it| it.thing == entry)?.asked_at.push(step);
            }
            SmopEvent::SmopVivified { object, .. } => self.things.get_mut(&object)?.vivified_at = Some(step),
            SmopEvent::SmopSpaceFilled { object, participant, ref slots, .. } => {
                self.things.get_mut(&object)?.spaces.push(space(participant, step, slots));
            }
            SmopEvent::SmopSlotSought { invocant, participant, ref name, place, .. } => {
                let holder = if place == SlotPlace::Class { participant } else { invocant };
                self.slots_of(holder, participant)?
                    .iter_mut()
                    .find(|slot| slot.name == name)?
                    .sought_at
                    .push(step);
            }
            SmopEvent::SmopSlotChanged { object, participant, slot: ref changed, .. } => {
                let slots = self.slots_of(object.unwrap_or(participant), participant)?;
                match slots.iter_mut().find(|slot| slot.name == changed.name) {
                    Some(known) => known.values.push((step, &changed.value)),
                    None => slots.push(slot(step, changed)),
                }
            }
            _ => {}
        }
        Some(())
    }
}
