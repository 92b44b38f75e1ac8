//! Describes SMOP's decisions to the trace. Nothing here runs the program's code.

use super::journal::{
    invocant_number, is_news, is_recording, next_number, number, record, record_at, show_space, shown_object,
    touch,
};
use super::{lookup, prototype_of, storage};
use crate::heap::{ObjectId, Value};
use crate::vm::{Body, Vm};
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use metamodel::Symbol;
use session::collections::HashMap;
use trace::PileCheck;
use trace::{Definition, MemberKind, ObjectOrigin, PileEnd, SlotPlace, SmopEvent, TypeId};

/// A loop that makes objects shows only this many.
const OBJECTS_PER_PLACE: u64 = 3;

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
    let attributes = it.attributes().iter().map(|&attribute| vm.attribute_data(attribute)).map(|it| {
        Definition { kind: MemberKind::Attribute, name: vm.symbols[it.spec.name].to_string(), span: it.span }
    });
    attributes
        .chain(it.methods().iter().map(|(&name, &method)| method_definition(vm, name, method)))
        .collect()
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
        name: vm.types[class].name().to_string(),
        role,
        cloned_from: original.map(|original| number(vm, original)),
        pile: pile_numbers(vm, class),
        definitions: definitions(vm, class),
        class_storage: show_space(vm, storage, None, class),
    };
    record_at(vm, vm.types[class].span(), event);
}

pub(super) fn object_created(vm: &mut Vm, object: ObjectId, origin: ObjectOrigin) {
    if has_room_here(vm, object) {
        show_object(vm, object, origin, None);
    }
}

pub(super) fn object_cloned(vm: &mut Vm, original: ObjectId, copy: ObjectId) {
    let class = vm.heap[copy].class;
    if has_room_here(vm, copy) || (is_recording(vm) && prototype_of(vm, class) != class) {
        let origin = storage::whence(vm, copy.into()).map_or(ObjectOrigin::Clone, |_| ObjectOrigin::Whence);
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
        let origin = storage::whence(vm, object.into()).map_or(ObjectOrigin::New, |_| ObjectOrigin::Whence);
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
        record_at(vm, vm.types[class].span().filter(|_| !at_run_time), event);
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

/// For a question about a type or an object, or about a check of one against a type.
pub(crate) fn note_pile(vm: &mut Vm, value: Value, check: Option<(TypeId, bool)>) {
    let participant = |class| vm.prototypes.roles.get(&class).copied().unwrap_or(class);
    let known = |class| vm.prototypes.journal.participants.get(&participant(class)).copied();
    let Some(object) = known(vm.class_of(value)).filter(|_| is_recording(vm)) else { return };
    let object = vm.decont(value).as_object().and_then(|it| shown_object(vm, it)).unwrap_or(object);
    let check = check.map(|(wanted, matched)| PileCheck {
        name: vm.types[wanted].name().to_string(),
        wanted: known(wanted),
        matched,
    });
    record(vm, SmopEvent::SmopPileAsked { object, check });
    vm.session.trace.events.last_mut().into_iter().for_each(|event| event.asked = true);
}

pub(super) fn submethod_ran(vm: &mut Vm, object: ObjectId, owner: TypeId, name: &str) {
    if let Some(object) = shown_object(vm, object) {
        record(vm, SmopEvent::SmopSubmethodRan { object, participant: number(vm, owner), name: name.into() });
    }
}

pub(super) fn space_filled(vm: &mut Vm, object: ObjectId, space: ObjectId, late: bool) {
    let (Some(object), owner) = (shown_object(vm, object), vm.heap[space].class) else { return };
    if super::journal::is_shown(vm, space) {
        return touch(vm, space);
    }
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
    // A `BUILD` or a default may use a space before it is full.
    if let (Some(object), Some(space), SlotPlace::Object) = (invocant.as_object(), space, place) {
        space_filled(vm, object, space, false);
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
