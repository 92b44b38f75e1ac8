//! Making objects: by `new`, by cloning, and from a WHENCE closure.

use super::{events, pile, prototype_of, storage};
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::vm::{Link, Result, Vm};
use alloc::{format, vec, vec::Vec};
use trace::{ObjectOrigin, TypeId};

pub(super) fn create(vm: &mut Vm, class: TypeId, origin: ObjectOrigin) -> ObjectId {
    let object = vm.heap.allocate(prototype_of(vm, class), Payload::None);
    events::object_created(vm, object, origin);
    object
}

/// Gives `object` a space for each participant, and has each fill its own.
pub(super) fn build(vm: &mut Vm, object: ObjectId, arguments: &Capture) -> Result<()> {
    let order = pile::build_order(vm, vm.heap[object].class)?;
    let spaces = order.iter().map(|&it| storage::add_space(vm, object, it)).collect::<Result<Vec<_>>>()?;
    for (participant, space) in order.into_iter().zip(spaces) {
        let has_build = call_submethod(vm, object, participant, "BUILD", arguments)?;
        give_defaults(vm, object, space, &if has_build { Capture::default() } else { arguments.clone() })?;
        call_submethod(vm, object, participant, "TWEAK", arguments)?;
        events::space_filled(vm, object, space, false);
    }
    Ok(())
}

fn call_submethod(
    vm: &mut Vm,
    object: ObjectId,
    owner: TypeId,
    name: &str,
    arguments: &Capture,
) -> Result<bool> {
    let symbol = vm.intern(name);
    let Some(&method) = vm.types[owner].methods.get(&symbol) else { return Ok(false) };
    events::submethod_ran(vm, object, owner, name);
    let args = vm.push_capture(&[object.into()], arguments);
    vm.call_with(method.into(), args, Link::default()).map(|_| true)
}

fn named(vm: &mut Vm, attribute: ObjectId, arguments: &Capture) -> Option<Value> {
    let name = vm.short_name(attribute);
    arguments.named.iter().rfind(|(key, _)| *key == name).map(|&(_, value)| value)
}

/// Sets a space's public slots from `arguments`, and those that are still empty from their defaults.
pub(super) fn give_defaults(
    vm: &mut Vm,
    object: ObjectId,
    space: ObjectId,
    arguments: &Capture,
) -> Result<()> {
    let attributes = vm.types[vm.heap[space].class].attributes.clone();
    for (slot, &attribute) in attributes.iter().enumerate() {
        let data = *vm.attribute_data(attribute);
        if let Some(value) = named(vm, attribute, arguments).filter(|_| data.built) {
            storage::assign(vm, space, slot, &data, value)?;
        }
    }
    for (slot, &attribute) in attributes.iter().enumerate() {
        let (data, container) = (*vm.attribute_data(attribute), vm.heap[space].slots[slot]);
        let value = match data.build {
            _ if vm.was_assigned(container) => continue,
            _ if data.required.is_some() => return Err(vm.attribute_required(attribute)),
            Some(code) if vm.as_code(code).is_some() => vm.call(code, &[object.into(), container])?,
            Some(value) => value,
            None => continue,
        };
        storage::assign(vm, space, slot, &data, value)?;
    }
    Ok(())
}

/// An undefined object that keeps `closure` in place of storage.
pub(super) fn with_whence(vm: &mut Vm, class: TypeId, closure: Value) -> ObjectId {
    let object = create(vm, class, ObjectOrigin::Whence);
    vm.heap[object].slots = vec![closure];
    object
}

/// Builds an object in place if it has a WHENCE closure, which it then drops.
pub(super) fn vivify(vm: &mut Vm, object: ObjectId) -> Result<()> {
    let Some(closure) = storage::whence(vm, object.into()) else { return Ok(()) };
    let returned = vm.call(closure.into(), &[])?;
    let arguments = vm.call_setting("__whence-arguments", &[returned])?;
    let arguments = vm.parts_of(arguments)?;
    if !arguments.positional.is_empty() {
        let name = vm.type_name(object.into());
        return Err(
            vm.die(format!("The WHENCE of {name} must give named arguments, as in {name}{{ key => 1 }}"))
        );
    }
    // The closure may have used the object, and so have built it already.
    if storage::whence(vm, object.into()).is_none() {
        return Ok(());
    }
    vm.heap[object].slots.clear();
    events::vivified(vm, object);
    build(vm, object, &arguments)
}

/// A prototype's clone is a new prototype. Any other object's has the same one.
pub(super) fn clone(vm: &mut Vm, original: Value, changes: &Capture) -> Result<Value> {
    let class = vm.class_of(original);
    let Value::Object(original) = original else {
        let copy = pile::duplicate(vm, class)?;
        events::prototype_created(vm, copy, Some(class));
        return Ok(copy.into());
    };
    if !changes.named.is_empty() {
        vivify(vm, original)?;
    }
    let is_self_contained = prototype_of(vm, class) != class;
    let own = if is_self_contained { pile::duplicate(vm, class)? } else { class };
    let copy = vm.heap.allocate(own, Payload::None);
    let whence = storage::whence(vm, original.into());
    vm.heap[copy].slots.extend(whence.map(Value::Object));
    events::object_cloned(vm, original, copy);
    for space in storage::spaces(vm, original) {
        let space = storage::copy_space(vm, space, false);
        vm.heap[copy].slots.push(space.into());
        if vm.heap[space].class == class {
            vm.heap[space].class = own;
        }
        change(vm, space, changes)?;
        events::space_filled(vm, copy, space, false);
    }
    Ok(copy.into())
}

fn change(vm: &mut Vm, space: ObjectId, changes: &Capture) -> Result<()> {
    for (slot, attribute) in vm.types[vm.heap[space].class].attributes.clone().into_iter().enumerate() {
        let data = *vm.attribute_data(attribute);
        if let Some(value) = named(vm, attribute, changes).filter(|_| data.has_accessor) {
            let initial = vm.initial(data.spec)?;
            vm.heap[space].slots[slot] = vm.new_container(initial)?;
            storage::assign(vm, space, slot, &data, value)?;
        }
    }
    Ok(())
}
