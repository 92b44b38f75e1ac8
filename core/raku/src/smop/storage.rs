//! Storage spaces and class storage.
//!
//! An object's slots hold one space for each participant, or else just its WHENCE closure. A space is
//! a heap object whose class is its participant, with a slot for each of that one's attributes.

use super::{construction, events, pile, update};
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::metamodel::Attribute;
use crate::symbol::Symbol;
use crate::vm::{Result, Vm};
use alloc::{format, vec::Vec};
use session::{Diagnostic, DiagnosticKind};
use trace::{SlotPlace, TypeId};

pub(super) fn whence(vm: &Vm, value: Value) -> Option<ObjectId> {
    vm.as_code(*vm.heap[value.as_object()?].slots.first()?)
}

pub(super) fn spaces(vm: &Vm, object: ObjectId) -> Vec<ObjectId> {
    let held = vm.heap[object].slots.iter().filter_map(|slot| slot.as_object());
    held.filter(|&it| vm.as_code(it.into()).is_none()).collect()
}

pub(super) fn space(vm: &Vm, object: ObjectId, participant: TypeId) -> Option<ObjectId> {
    vm.heap[object]
        .slots
        .iter()
        .filter_map(|slot| slot.as_object())
        .find(|&it| vm.heap[it].class == participant)
}

/// Gives `object` a space for `participant`, whose containers hold nothing yet.
pub(super) fn add_space(vm: &mut Vm, object: ObjectId, participant: TypeId) -> Result<ObjectId> {
    let space = vm.heap.allocate(participant, Payload::None);
    vm.heap[object].slots.push(space.into());
    for attribute in vm.types[participant].attributes.clone() {
        add_slot(vm, space, attribute)?;
    }
    Ok(space)
}

fn add_slot(vm: &mut Vm, space: ObjectId, attribute: ObjectId) -> Result<Value> {
    let mut spec = vm.attribute_data(attribute).spec;
    // A role's body fills its class storage before its types have been filled in.
    spec.of = spec.of.filter(|&of| !vm.is_generic(of));
    let initial = vm.initial(spec)?;
    let container = vm.new_container(initial)?;
    vm.heap[space].slots.push(container);
    vm.heap.grew(size_of::<Value>());
    Ok(container)
}

/// Arrays and hashes are shared, as by Raku's `clone`, unless the copy is to be `independent`.
pub(super) fn copy_space(vm: &mut Vm, space: ObjectId, independent: bool) -> ObjectId {
    let copy = vm.shallow_copy(space);
    for slot in 0..vm.heap[copy].slots.len() {
        if let (Value::Object(collection), true) = (vm.heap[copy].slots[slot], independent) {
            vm.heap[copy].slots[slot] = copy_collection(vm, collection).into();
        }
    }
    copy
}

fn copy_collection(vm: &mut Vm, collection: ObjectId) -> ObjectId {
    let mut payload = vm.heap[collection].payload.clone();
    let renew = |held: &mut Value| {
        if let Value::Scalar(scalar) = *held {
            *held = Value::Scalar(vm.heap.copy_scalar(scalar));
        }
    };
    match &mut payload {
        Payload::List(list) => list.items.iter_mut().for_each(renew),
        Payload::Hash(hash) => hash.entries.values_mut().map(|entry| &mut entry.value).for_each(renew),
        _ => {}
    }
    vm.heap.allocate(vm.heap[collection].class, payload)
}

/// The container of a `my $.x` or a `my $!x`, which is made on first use.
pub(super) fn class_slot(vm: &mut Vm, class: TypeId, attribute: ObjectId) -> Result<Value> {
    pile::enrol(vm, class, class);
    let (it, name) = (&vm.prototypes.participants[&class], vm.attribute_data(attribute).spec.name);
    if let Some((storage, slot)) = it.class_slot(name) {
        return Ok(vm.heap[storage].slots[slot]);
    }
    let storage = it.class_storage;
    update(vm, class, |it| it.class_slots.push(name));
    add_slot(vm, storage, attribute)
}

/// Leaves `class` with only its instance attributes.
pub(super) fn move_class_attributes(vm: &mut Vm, class: TypeId) -> Result<()> {
    let attributes = core::mem::take(&mut vm.types[class].attributes);
    let (shared, own): (Vec<_>, _) = attributes.into_iter().partition(|&it| vm.attribute_data(it).shared);
    vm.types[class].attributes = own;
    for attribute in shared {
        class_slot(vm, class, attribute)?;
        vm.default_compose_attribute(attribute, class)?;
    }
    Ok(())
}

/// Looks in the participant's space in the object, and then in its class storage.
pub(super) fn find_slot(
    vm: &mut Vm,
    invocant: Value,
    author: TypeId,
    name: Symbol,
) -> Result<(ObjectId, usize)> {
    let order = pile::lookup_order(vm, vm.class_of(invocant))?;
    let Some(&participant) = order.iter().find(|&it| vm.prototypes.participants[it].author == author) else {
        let (name, author, got) = (&vm.symbols[name], &vm.types[author].name, vm.type_name(invocant));
        return Err(
            vm.die(format!("Cannot look up {name} of {author}: that is not on the pile of this {got}"))
        );
    };
    let is_named = |&attribute: &ObjectId| vm.attribute_data(attribute).spec.name == name;
    let in_object = vm.types[participant].attributes.iter().position(is_named).zip(invocant.as_object());
    let in_class = vm.prototypes.participants[&participant].class_slot(name);

    let (found, place) = match (in_object, in_class) {
        (Some((slot, object)), _) => (Some((used_space(vm, object, participant)?, slot)), SlotPlace::Object),
        (None, Some(_)) => (in_class, SlotPlace::Class),
        (None, None) => (None, SlotPlace::Nowhere),
    };
    events::slot_sought(vm, invocant, participant, name, place, found.map(|(space, _)| space));
    found.ok_or_else(|| no_storage(vm, invocant, participant, name))
}

fn used_space(vm: &mut Vm, object: ObjectId, participant: TypeId) -> Result<ObjectId> {
    construction::vivify(vm, object)?;
    if let Some(space) = space(vm, object, participant) {
        return Ok(space);
    }
    let space = add_space(vm, object, participant)?;
    construction::give_defaults(vm, object, space, &Capture::default())?;
    events::space_filled(vm, object, space, true);
    Ok(space)
}

#[cold]
fn no_storage(vm: &mut Vm, invocant: Value, participant: TypeId, name: Symbol) -> crate::vm::Unwind {
    let (name, owner, got) = (&vm.symbols[name], &vm.types[participant].name, vm.type_name(invocant));
    let message = format!("Cannot look up {name} in the prototype {got}, which has no instance storage");
    let hint = format!("call this on {got}.new, or give {owner} class storage for it with 'my {name}'");
    vm.die_reported(Diagnostic::new(DiagnosticKind::Error, message).with_hint(hint))
}

/// Puts `value` in a slot, as assigning to its attribute would.
pub(super) fn assign(
    vm: &mut Vm,
    space: ObjectId,
    slot: usize,
    attribute: &Attribute,
    value: Value,
) -> Result<()> {
    let container = vm.heap[space].slots[slot];
    if attribute.bound {
        let expected = vm.container_type(attribute.spec)?;
        vm.heap[space].slots[slot] = vm.check_binding(value, expected)?;
        return Ok(());
    }
    if container.is_container() {
        return vm.assign(container, value);
    }
    let values = vm.fetch(value)?;
    vm.store(container, values).map(drop)
}
