//! What the trace has shown so far: the number of each object, and the values in its slots.

use crate::heap::{ObjectId, Value};
use crate::vm::Vm;
use alloc::string::ToString;
use alloc::vec::Vec;
use session::Span;
use session::collections::{HashMap, IndexMap};
use trace::{EventKind, SlotValue, SmopEvent, TypeId};

#[derive(Default)]
pub(super) struct Journal {
    is_wanted: bool,
    count: u32,
    pub participants: HashMap<TypeId, u32>,
    /// Those that the trace shows. They are never collected, so that no other gets the same id.
    pub objects: HashMap<ObjectId, u32>,
    /// Each space that the trace shows.
    spaces: HashMap<ObjectId, ShownSpace>,
    /// The spaces that may have changed since the last event, and where they were last used.
    touched: IndexMap<ObjectId, Option<Span>>,
    /// Counts changes that can give a lookup another result.
    pub revision: u64,
}

struct ShownSpace {
    object: Option<u32>,
    participant: TypeId,
    slots: Vec<SlotValue>,
}

pub(super) fn start(vm: &mut Vm) {
    vm.prototypes.journal.is_wanted = core::mem::take(&mut vm.session.trace.recording);
}

pub(super) fn is_recording(vm: &Vm) -> bool {
    vm.prototypes.journal.is_wanted && !vm.session.trace.is_full() && !vm.types.is_making_builtins()
}

fn write(vm: &mut Vm, span: Option<Span>, event: SmopEvent) {
    if !vm.session.trace.is_full() {
        vm.session.trace.record(EventKind::Smop(event), span);
    }
}

pub(super) fn record_at(vm: &mut Vm, span: Option<Span>, event: SmopEvent) {
    note_touched_slots(vm);
    write(vm, span.or_else(|| vm.current_span()), event);
}

pub(super) fn record(vm: &mut Vm, event: SmopEvent) {
    record_at(vm, None, event);
}

/// Whether this is the first time that a decision about `subject` is made at this place.
pub(super) fn is_news(vm: &mut Vm, subject: [u64; 3]) -> bool {
    let (span, hash) =
        (vm.current_span(), subject.iter().fold(0, |hash: u64, &it| hash.wrapping_mul(1_000_003) ^ it));
    vm.session.trace.wants(span, hash)
}

pub(super) fn next_number(vm: &mut Vm) -> u32 {
    vm.prototypes.journal.count += 1;
    vm.prototypes.journal.count
}

pub(super) fn number(vm: &Vm, participant: TypeId) -> u32 {
    vm.prototypes.journal.participants.get(&participant).copied().unwrap_or(0)
}

pub(super) fn shown_object(vm: &Vm, object: ObjectId) -> Option<u32> {
    vm.prototypes.journal.objects.get(&object).copied().filter(|_| is_recording(vm))
}

/// An object that the trace does not show behaves as its prototype does.
pub(super) fn invocant_number(vm: &Vm, invocant: Value) -> u32 {
    let own = invocant.as_object().and_then(|object| shown_object(vm, object));
    own.unwrap_or_else(|| number(vm, vm.class_of(invocant)))
}

fn slot_values(vm: &Vm, space: ObjectId, participant: TypeId) -> Vec<SlotValue> {
    let it = &vm.prototypes.participants[&participant];
    let declared = vm.types[participant].attributes().iter().map(|&it| vm.attribute_data(it).spec.name);
    let names = if it.class_storage == space { it.class_slots.clone() } else { declared.collect() };
    let slots = names.into_iter().zip(&vm.heap[space].slots);
    slots
        .map(|(name, &held)| SlotValue { name: vm.symbols[name].to_string(), value: vm.show(held) })
        .collect()
}

pub(super) fn show_space(
    vm: &mut Vm,
    space: ObjectId,
    object: Option<u32>,
    participant: TypeId,
) -> Vec<SlotValue> {
    let slots = slot_values(vm, space, participant);
    vm.prototypes.journal.spaces.insert(space, ShownSpace { object, participant, slots: slots.clone() });
    slots
}

pub(super) fn is_shown(vm: &Vm, space: ObjectId) -> bool {
    vm.prototypes.journal.spaces.contains_key(&space)
}

/// Assignment goes to a container, unseen by the model. So slots are compared with what was last recorded.
fn note_touched_slots(vm: &mut Vm) {
    for (space, span) in core::mem::take(&mut vm.prototypes.journal.touched) {
        let Some(before) = vm.prototypes.journal.spaces.remove(&space) else { continue };
        let (object, participant) = (before.object, number(vm, before.participant));
        for slot in show_space(vm, space, object, before.participant) {
            if !before.slots.contains(&slot) {
                write(vm, span, SmopEvent::SmopSlotChanged { object, participant, slot });
            }
        }
    }
}

/// Brings every space up to date, at the end of the run.
pub(super) fn note_changed_slots(vm: &mut Vm) {
    let journal = &mut vm.prototypes.journal;
    let mut spaces: Vec<ObjectId> = journal.spaces.keys().copied().collect();
    spaces.sort_unstable_by_key(|space| space.index());
    for space in spaces {
        journal.touched.entry(space).or_default();
    }
    note_touched_slots(vm);
}

pub(super) fn touch(vm: &mut Vm, space: ObjectId) {
    if is_recording(vm) && vm.prototypes.journal.spaces.contains_key(&space) {
        let span = vm.current_span();
        vm.prototypes.journal.touched.insert(space, span);
    }
}
