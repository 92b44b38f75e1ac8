//! Describes SMOP's decisions to the trace. Nothing here runs the program's code.

use super::{lookup, prototype_of, storage};
use crate::Span;
use crate::collections::{HashMap, IndexMap};
use crate::raku::heap::{ObjectId, Value};
use crate::raku::symbol::Symbol;
use crate::raku::vm::{Body, Vm};
use crate::trace::{
    Definition, EventKind, MemberKind, ObjectOrigin, PileEnd, SlotPlace, SlotValue, SmopEvent, TypeId,
};
use alloc::{string::ToString, vec, vec::Vec};

/// A loop that makes objects shows only this many.
const OBJECTS_PER_PLACE: u64 = 3;

#[derive(Default)]
pub(super) struct Journal {
    /// The recorder itself is off, so that Raku's metamodel records nothing.
    recording: bool,
    count: u32,
    participants: HashMap<TypeId, u32>,
    /// Those that the trace shows. They are never collected, so that no other gets the same id.
    objects: HashMap<ObjectId, u32>,
    /// Each space that the trace shows.
    spaces: HashMap<ObjectId, ShownSpace>,
    /// The spaces that may have changed since the last event, and where they were last used.
    touched: IndexMap<ObjectId, Option<Span>>,
    /// Counts changes that can give a lookup another result.
    revision: u64,
}

struct ShownSpace {
    object: Option<u32>,
    participant: TypeId,
    slots: Vec<SlotValue>,
}

pub(super) fn start(vm: &mut Vm) {
    vm.prototypes.journal.recording = core::mem::take(&mut vm.session.trace.recording);
}

fn is_recording(vm: &Vm) -> bool {
    vm.prototypes.journal.recording && !vm.types.making_builtins
}

fn write(vm: &mut Vm, span: Option<Span>, event: SmopEvent) {
    if vm.prototypes.journal.recording {
        vm.session.trace.record(EventKind::Smop(event), span);
        start(vm);
    }
}

fn record_at(vm: &mut Vm, span: Option<Span>, event: SmopEvent) {
    note_touched_slots(vm);
    write(vm, span.or_else(|| vm.current_span()), event);
}

fn record(vm: &mut Vm, event: SmopEvent) {
    record_at(vm, None, event);
}

/// Whether this is the first time that a decision about `subject` is made at this place.
fn is_news(vm: &mut Vm, subject: [u64; 3]) -> bool {
    let (span, hash) =
        (vm.current_span(), subject.iter().fold(0, |hash: u64, &it| hash.wrapping_mul(1_000_003) ^ it));
    vm.session.trace.recording = true;
    let wanted = vm.session.trace.wants(span, hash);
    vm.session.trace.recording = false;
    wanted
}

fn next_number(vm: &mut Vm) -> u32 {
    vm.prototypes.journal.count += 1;
    vm.prototypes.journal.count
}

fn number(vm: &Vm, participant: TypeId) -> u32 {
    vm.prototypes.journal.participants.get(&participant).copied().unwrap_or(0)
}

fn shown_object(vm: &Vm, object: ObjectId) -> Option<u32> {
    vm.prototypes.journal.objects.get(&object).copied().filter(|_| is_recording(vm))
}

/// An object that the trace does not show behaves as its prototype does.
fn invocant_number(vm: &Vm, invocant: Value) -> u32 {
    let own = invocant.as_object().and_then(|object| shown_object(vm, object));
    own.unwrap_or_else(|| number(vm, vm.class_of(invocant)))
}

fn pile_numbers(vm: &Vm, participant: TypeId) -> Vec<u32> {
    vm.prototypes.participants[&participant].pile.iter().map(|&entry| number(vm, entry)).collect()
}

fn method_definition(vm: &Vm, name: Symbol, method: ObjectId) -> Definition {
    let kind = match vm.code(method).body {
        Body::Accessor(_) => MemberKind::Accessor,
        _ if vm.is_submethod(method) => MemberKind::Submethod,
        _ => MemberKind::Method,
    };
    Definition { kind, name: vm.symbols[name].to_string(), span: vm.code(method).span }
}

fn definitions(vm: &Vm, participant: TypeId) -> Vec<Definition> {
    let it = &vm.types[participant];
    let attributes = it.attributes.iter().map(|&attribute| vm.attribute_data(attribute)).map(|it| {
        Definition { kind: MemberKind::Attribute, name: vm.symbols[it.spec.name].to_string(), span: it.span }
    });
    attributes.chain(it.methods.iter().map(|(&name, &method)| method_definition(vm, name, method))).collect()
}

fn slot_values(vm: &Vm, space: ObjectId, participant: TypeId) -> Vec<SlotValue> {
    let it = &vm.prototypes.participants[&participant];
    let declared = vm.types[participant].attributes.iter().map(|&it| vm.attribute_data(it).spec.name);
    let names = if it.class_storage == space { it.class_slots.clone() } else { declared.collect() };
    let slots = names.into_iter().zip(&vm.heap[space].slots);
    slots
        .map(|(name, &held)| SlotValue { name: vm.symbols[name].to_string(), value: vm.show(held) })
        .collect()
}

fn show_space(vm: &mut Vm, space: ObjectId, object: Option<u32>, participant: TypeId) -> Vec<SlotValue> {
    let slots = slot_values(vm, space, participant);
    vm.prototypes.journal.spaces.insert(space, ShownSpace { object, participant, slots: slots.clone() });
    slots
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

pub(super) fn prototype_created(vm: &mut Vm, class: TypeId, original: Option<TypeId>) {
    if !is_recording(vm) || vm.prototypes.journal.participants.contains_key(&class) {
        return;
    }
    let object = next_number(vm);
    vm.prototypes.journal.participants.insert(class, object);
    let it = &vm.prototypes.participants[&class];
    let (role, storage) = (it.named != class, it.class_storage);
    let event = SmopEvent::SmopPrototypeCreated {
        object,
        name: vm.types[class].name.to_string(),
        role,
        cloned_from: original.map(|original| number(vm, original)),
        pile: pile_numbers(vm, class),
        definitions: definitions(vm, class),
        class_storage: show_space(vm, storage, None, class),
    };
    record_at(vm, vm.types[class].span, event);
}

pub(super) fn object_created(vm: &mut Vm, object: ObjectId, origin: ObjectOrigin) {
    if has_room_here(vm, object) {
        show_object(vm, object, origin, None);
    }
}

pub(super) fn object_cloned(vm: &mut Vm, original: ObjectId, copy: ObjectId) {
    let class = vm.heap[copy].class;
    if has_room_here(vm, copy) || (is_recording(vm) && prototype_of(vm, class) != class) {
        let origin = if storage::whence(vm, copy.into()).is_some() {
            ObjectOrigin::Whence
        } else {
            ObjectOrigin::Clone
        };
        show_object(vm, copy, origin, shown_object(vm, original));
    }
}

fn has_room_here(vm: &mut Vm, object: ObjectId) -> bool {
    let class = vm.heap[object].class.0.into();
    is_recording(vm) && (0..OBJECTS_PER_PLACE).any(|nth| is_news(vm, [0, class, nth]))
}

fn show_object(vm: &mut Vm, object: ObjectId, origin: ObjectOrigin, cloned_from: Option<u32>) -> u32 {
    let (class, shown) = (vm.heap[object].class, next_number(vm));
    let prototype = number(vm, prototype_of(vm, class));
    vm.keep(object.into());
    vm.prototypes.journal.objects.insert(object, shown);
    let (mut pile, mut own) = (vec![prototype], Vec::new());
    if prototype_of(vm, class) != class {
        vm.prototypes.journal.participants.insert(class, shown);
        (pile, own) = (pile_numbers(vm, class), definitions(vm, class));
    }
    record(
        vm,
        SmopEvent::SmopObjectCreated {
            object: shown,
            prototype,
            origin,
            cloned_from,
            pile,
            definitions: own,
        },
    );
    shown
}

/// Call this before `object` takes `own` as its class.
pub(super) fn became_self_contained(vm: &mut Vm, object: ObjectId, own: TypeId) {
    if !is_recording(vm) {
        return;
    }
    let shown = shown_object(vm, object).unwrap_or_else(|| {
        let origin = if storage::whence(vm, object.into()).is_some() {
            ObjectOrigin::Whence
        } else {
            ObjectOrigin::New
        };
        let shown = show_object(vm, object, origin, None);
        storage::spaces(vm, object).into_iter().for_each(|space| space_filled(vm, object, space, false));
        shown
    });
    vm.prototypes.journal.participants.insert(own, shown);
}

pub(super) fn piled(vm: &mut Vm, class: TypeId, entry: TypeId, end: PileEnd, at_run_time: bool) {
    if is_recording(vm) {
        vm.prototypes.journal.revision += 1;
        let event =
            SmopEvent::SmopPiled { object: number(vm, class), entry: number(vm, entry), end, at_run_time };
        record_at(vm, vm.types[class].span.filter(|_| !at_run_time), event);
    }
}

pub(super) fn method_added(vm: &mut Vm, class: TypeId, name: Symbol, method: ObjectId) {
    if is_recording(vm) {
        vm.prototypes.journal.revision += 1;
        record(
            vm,
            SmopEvent::SmopMethodAdded {
                object: number(vm, class),
                method: method_definition(vm, name, method),
            },
        );
    }
}

/// `found_at` is a position in `order`. A lookup that ends at a built-in is recorded only on request.
pub(super) fn searched(
    vm: &mut Vm,
    invocant: Value,
    name: Symbol,
    order: &[TypeId],
    found_at: Option<usize>,
    succeeded: bool,
) {
    if !is_recording(vm) {
        return;
    }
    let builtin = succeeded && found_at.is_none();
    let is_wanted = !builtin || (vm.is_called_by_program() && vm.session.trace.is_asked(vm.current_span()));
    let (class, invocant) = (vm.class_of(invocant), invocant_number(vm, invocant));
    if !is_wanted || !is_news(vm, [invocant.into(), name.0.into(), vm.prototypes.journal.revision]) {
        return;
    }
    let text = vm.symbols[name].to_string();
    let (walked, rest) = order.split_at(found_at.map_or(order.len(), |at| at + 1));
    // Depth first, an entry is reached through the latest visitor whose pile has it.
    let mut reached_through: HashMap<TypeId, u32> = HashMap::default();
    reached_through.extend((invocant != number(vm, class)).then_some((class, invocant)));
    for &visited in walked {
        let (entry, through) = (number(vm, visited), reached_through.get(&visited).copied());
        let (name, answer) = (text.clone(), lookup::ask(vm, class, visited, name).0);
        record(vm, SmopEvent::SmopEntryAsked { invocant, name, entry, through, answer });
        reached_through.extend(vm.prototypes.participants[&visited].pile.iter().map(|&below| (below, entry)));
    }
    let hidden = rest.iter().filter(|&&entry| lookup::ask(vm, class, entry, name).1.is_some());
    let hidden = hidden.map(|&entry| number(vm, entry)).collect();
    let holder = found_at.map(|at| number(vm, order[at]));
    record(vm, SmopEvent::SmopLookupEnded { invocant, name: text, holder, builtin, hidden });
}

pub(super) fn vivified(vm: &mut Vm, object: ObjectId) {
    if let Some(object) = shown_object(vm, object) {
        record(vm, SmopEvent::SmopVivified { object });
    }
}

pub(super) fn submethod_ran(vm: &mut Vm, object: ObjectId, owner: TypeId, name: &str) {
    if let Some(object) = shown_object(vm, object) {
        record(vm, SmopEvent::SmopSubmethodRan { object, participant: number(vm, owner), name: name.into() });
    }
}

pub(super) fn space_filled(vm: &mut Vm, object: ObjectId, space: ObjectId, late: bool) {
    let (Some(object), owner) = (shown_object(vm, object), vm.heap[space].class) else { return };
    // An object's own participant declares no attributes.
    if number(vm, owner) != object {
        let slots = show_space(vm, space, Some(object), owner);
        record(vm, SmopEvent::SmopSpaceFilled { object, participant: number(vm, owner), slots, late });
    }
}

pub(super) fn slot_sought(
    vm: &mut Vm,
    invocant: Value,
    owner: TypeId,
    name: Symbol,
    place: SlotPlace,
    space: Option<ObjectId>,
) {
    if !is_recording(vm) {
        return;
    }
    let (invocant, participant) = (invocant_number(vm, invocant), number(vm, owner));
    if is_news(vm, [invocant.into(), name.0.into(), u64::from(participant) << 32 | place as u64]) {
        record(
            vm,
            SmopEvent::SmopSlotSought { invocant, participant, name: vm.symbols[name].to_string(), place },
        );
    }
    space.into_iter().for_each(|space| touch(vm, space));
}
