//! Making participants, and composing them by way of their piles.

use super::{Participant, events, is_participant, is_role, storage, update};
use crate::heap::{Capture, ObjectId, Payload};
use crate::metamodel::Shape;
use crate::vm::{Result, Vm};
use alloc::{format, rc::Rc, vec, vec::Vec};
use core::mem::take;
use session::collections::IndexSet;
use trace::{PileEnd, TypeId};

/// Files `class` as a participant with an empty pile and empty class storage.
pub(super) fn enrol(vm: &mut Vm, class: TypeId, named: TypeId) {
    if is_participant(vm, class) {
        return;
    }
    let class_storage = vm.heap.allocate(class, Payload::None);
    vm.keep(class_storage.into());
    let (pile, class_slots) = (Vec::new(), Vec::new());
    let participant = Participant { named, author: class, prototype: None, pile, class_storage, class_slots };
    vm.prototypes.participants.insert(class, participant);
}

/// Ends a declaration. What it inherits and does goes on its pile, and nothing is copied into it.
pub(super) fn compose(vm: &mut Vm, class: TypeId) -> Result<()> {
    let it = &mut vm.types[class];
    let parents = if it.composed { Vec::new() } else { take(&mut it.parents) };
    let roles = take(&mut it.roles_to_compose);
    enrol(vm, class, class);
    storage::move_class_attributes(vm, class)?;
    // With no parents or roles left, this only makes accessors and gathers multi candidates.
    vm.default_compose(class)?;
    events::prototype_created(vm, class, None);

    let parents = parents.into_iter().map(|parent| (parent, PileEnd::Top));
    for (entry, end) in parents.chain(roles.into_iter().map(|role| (role, PileEnd::Bottom))) {
        add(vm, class, entry, end, false)?;
    }
    publish(vm, class)
}

/// The participant that a class or a role of the program stands for.
pub(super) fn participant(vm: &mut Vm, named: TypeId) -> Result<TypeId> {
    match vm.types[named].shape {
        _ if is_participant(vm, named) => Ok(named),
        Shape::Pun { source } if is_role(vm, source) => participant(vm, source),
        _ if is_role(vm, named) => match vm.prototypes.roles.get(&named) {
            Some(&known) => Ok(known),
            None => vm.nested(|vm| role_participant(vm, named)),
        },
        _ => Err(vm.not_supported(&format!(
            "putting {} on a composition pile, which holds only the program's own classes and roles",
            vm.types[named].name
        ))),
    }
}

/// A role is never copied into a class, so its body runs once, for a participant of its own.
fn role_participant(vm: &mut Vm, role: TypeId) -> Result<TypeId> {
    let class = vm.new_type(Some(&vm.types[role].name.clone()), Shape::Class)?;
    let (parametric, arguments) = match (vm.types[role].shape, &vm.types[role].arguments) {
        (Shape::Currying { role, .. }, Some(arguments)) => (role, Capture::clone(arguments)),
        _ => (role, Capture::default()),
    };
    let candidate = match vm.types[parametric].shape {
        Shape::Group { .. } => vm.select_candidate(parametric, class, &arguments)?,
        _ => parametric,
    };
    enrol(vm, class, role);
    // The body's `$?CLASS` is the role, and may be used before the participant is complete.
    vm.prototypes.roles.insert(role, class);
    vm.types[class].span = vm.types[candidate].span;
    vm.types[class].role_typecheck_list.extend([role, parametric, candidate]);

    let environment = vm.run_role_body(candidate, None, class, &arguments)?;
    for declared in vm.types[candidate].attributes.clone() {
        let attribute = vm.instantiate_attribute(declared, environment)?;
        vm.types[class].attributes.push(attribute);
    }
    vm.instantiate_methods(candidate, class, environment)?;
    let mut instantiate = |declared: fn(&Vm, TypeId) -> Vec<TypeId>| -> Result<Vec<TypeId>> {
        declared(vm, candidate).into_iter().map(|it| vm.instantiate(it, environment)).collect()
    };
    let parents = instantiate(|vm, it| vm.types[it].parents.clone())?;
    let roles = instantiate(|vm, it| vm.types[it].roles_to_compose.clone())?;
    (vm.types[class].parents, vm.types[class].roles_to_compose) = (parents, roles);
    compose(vm, class)?;
    Ok(class)
}

/// A participant with the same definitions, pile and class storage, which can change by itself.
pub(super) fn duplicate(vm: &mut Vm, original: TypeId) -> Result<TypeId> {
    let copy = blank(vm, original)?;
    let it = &vm.types[original];
    let members = (it.methods.clone(), it.private_methods.clone(), it.attributes.clone());
    vm.reserve(16 * (members.0.len() + members.1.len() + members.2.len()))?;
    let it = &mut vm.types[copy];
    (it.methods, it.private_methods, it.attributes) = members;

    let mut participant = vm.prototypes.participants[&original].clone();
    participant.named = copy;
    participant.class_storage = storage::copy_space(vm, participant.class_storage, true);
    vm.keep(participant.class_storage.into());
    vm.prototypes.participants.insert(copy, participant);
    publish(vm, copy)?;
    Ok(copy)
}

/// The participant that holds what `object` adds to itself. Its first use makes the object self-contained.
pub(super) fn own_participant(vm: &mut Vm, object: ObjectId) -> Result<TypeId> {
    let class = vm.heap[object].class;
    if vm.prototypes.participants[&class].prototype.is_some() {
        return Ok(class);
    }
    let own = blank(vm, class)?;
    enrol(vm, own, own);
    update(vm, own, |it| (it.prototype, it.pile) = (Some(class), vec![class]));
    events::became_self_contained(vm, object, own);
    vm.heap[object].class = own;
    publish(vm, own)?;
    Ok(own)
}

fn blank(vm: &mut Vm, namesake: TypeId) -> Result<TypeId> {
    let class = vm.new_type(Some(&vm.types[namesake].name.clone()), Shape::Class)?;
    vm.default_compose(class).map(|()| class)
}

/// `is` unshifts the pile, and `does` pushes it.
pub(super) fn add(vm: &mut Vm, class: TypeId, named: TypeId, end: PileEnd, running: bool) -> Result<()> {
    let entry = participant(vm, named)?;
    if lookup_order(vm, entry)?.contains(&class) {
        let (name, entry) = (vm.types[class].name.clone(), vm.types[entry].name.clone());
        return Err(vm.die(format!("Cannot put {entry} on the pile of {name}, which would then hold itself")));
    }
    vm.check_growth(vm.prototypes.participants[&class].pile.len())?;
    update(vm, class, |it| it.pile.insert(if end == PileEnd::Top { 0 } else { it.pile.len() }, entry));
    vm.prototypes.orders.clear();
    events::piled(vm, class, entry, end, running);
    if !running {
        return Ok(());
    }
    // What one object adds to itself is on no other's pile.
    if vm.prototypes.participants[&class].prototype.is_some() {
        return publish(vm, class);
    }
    let participants = vm.prototypes.participants.keys().copied();
    let affected: Vec<TypeId> =
        participants.filter(|&it| it == class || vm.types[it].role_typecheck_list.contains(&class)).collect();
    vm.spend(vm.prototypes.participants.len() / 8)?;
    affected.into_iter().try_for_each(|it| publish(vm, it))
}

/// Tells the interpreter's type checks all that `class` now is or does.
fn publish(vm: &mut Vm, class: TypeId) -> Result<()> {
    let mut matched = take(&mut vm.types[class].role_typecheck_list);
    for &entry in &lookup_order(vm, class)?[1..] {
        matched.insert(entry);
        let as_role = vm.types[entry].role_typecheck_list.iter().take(3);
        matched.extend(as_role.filter(|&&it| vm.types[it].shape.is_punnable()));
    }
    vm.types.count_entries(matched.len());
    vm.types[class].role_typecheck_list = matched;
    vm.types.changed();
    Ok(())
}

/// `class`, then its pile from the bottom up, depth first. Each participant comes once.
pub(super) fn lookup_order(vm: &mut Vm, class: TypeId) -> Result<Rc<[TypeId]>> {
    if let Some(order) = vm.prototypes.orders.get(&class) {
        return Ok(order.clone());
    }
    let (mut order, mut pending) = (IndexSet::default(), vec![class]);
    while let Some(next) = pending.pop() {
        if order.insert(next) {
            let pile = &vm.prototypes.participants[&next].pile;
            pending.extend(pile);
            vm.spend(1 + pile.len() / 8)?;
        }
    }
    let order: Rc<[TypeId]> = order.into_iter().collect();
    vm.prototypes.orders.insert(class, order.clone());
    Ok(order)
}

/// The pile from the top down, each entry after its own pile, and then `class`.
pub(super) fn build_order(vm: &mut Vm, class: TypeId) -> Result<Vec<TypeId>> {
    let (mut order, mut entered, mut pending) = (Vec::new(), IndexSet::default(), vec![(class, false)]);
    while let Some((next, is_ready)) = pending.pop() {
        vm.spend(1)?;
        if is_ready {
            order.push(next);
        } else if entered.insert(next) {
            pending.push((next, true));
            pending.extend(vm.prototypes.participants[&next].pile.iter().rev().map(|&it| (it, false)));
        }
    }
    Ok(order)
}
