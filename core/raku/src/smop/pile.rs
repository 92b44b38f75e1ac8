//! Making participants, and composing them by way of their piles.

use super::{Participant, events, is_participant, is_role, storage, update};
use crate::heap::{Capture, ObjectId, Payload};
use crate::vm::{Result, Vm};
use alloc::rc::Rc;
use alloc::vec::Vec;
use alloc::{format, vec};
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
    let parents = if it.is_composed() { Vec::new() } else { it.take_parents() };
    let roles = it.take_roles_to_compose();
    compose_from(vm, class, parents, roles)
}

fn compose_from(vm: &mut Vm, class: TypeId, parents: Vec<TypeId>, roles: Vec<TypeId>) -> Result<()> {
    enrol(vm, class, class);
    storage::move_class_attributes(vm, class)?;
    // With no parents or roles left, this only makes accessors and gathers multi candidates.
    vm.meta().default_compose(class)?;
    events::prototype_created(vm, class, None);

    let parents = parents.into_iter().map(|parent| (parent, PileEnd::Top));
    for (entry, end) in parents.chain(roles.into_iter().map(|role| (role, PileEnd::Bottom))) {
        add(vm, class, entry, end, false)?;
    }
    publish(vm, class)
}

/// The participant that a class or a role of the program stands for.
pub(super) fn participant(vm: &mut Vm, named: TypeId) -> Result<TypeId> {
    match vm.types[named].pun_source() {
        _ if is_participant(vm, named) => Ok(named),
        Some(source) if is_role(vm, source) => participant(vm, source),
        _ if is_role(vm, named) => match vm.prototypes.roles.get(&named) {
            Some(&known) => Ok(known),
            None => vm.nested(|vm| role_participant(vm, named)),
        },
        _ => Err(vm.not_supported(&format!(
            "putting {} on a composition pile, which holds only the program's own classes and roles",
            vm.types[named].name()
        ))),
    }
}

/// A role is never copied into a class, so its body runs once, for a participant of its own.
fn role_participant(vm: &mut Vm, role: TypeId) -> Result<TypeId> {
    let class = namesake(vm, role)?;
    let (candidate, arguments) = vm.meta().resolve_role(role, class, &Capture::default())?;
    enrol(vm, class, role);
    // The body's `$?CLASS` is the role, and may be used before the participant is complete.
    vm.prototypes.roles.insert(role, class);
    let (span, parametric) = (vm.types[candidate].span(), vm.types[role].curried_role().unwrap_or(role));
    vm.types[class].set_span(span);
    vm.types.set_role_typecheck_list(class, [role, parametric, candidate].into_iter().collect());

    let ran = vm.meta().run_role_body(candidate, None, class, &arguments)?;
    let environment = ran.map_err(|exception| vm.throw_object(exception))?;
    let mut meta = vm.meta();
    for declared in meta[candidate].attributes().to_vec() {
        let attribute = meta.instantiate_member(declared, environment)?;
        meta[class].install_attribute(attribute);
    }
    meta.instantiate_methods(candidate, class, environment)?;
    let declared = [meta[candidate].parents(), meta[candidate].roles_to_compose()].map(Vec::from);
    let [parents, roles] = declared
        .map(|types| types.into_iter().map(|it| meta.instantiate(it, environment)).collect::<Result<_>>());
    compose_from(vm, class, parents?, roles?)?;
    Ok(class)
}

/// A participant with the same definitions, pile and class storage, which can change by itself.
pub(super) fn duplicate(vm: &mut Vm, original: TypeId) -> Result<TypeId> {
    let copy = blank(vm, original)?;
    vm.meta().copy_members(original, copy)?;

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

fn namesake(vm: &mut Vm, other: TypeId) -> Result<TypeId> {
    let name = vm.types[other].name().clone();
    vm.meta().new_class(Some(&name))
}

fn blank(vm: &mut Vm, other: TypeId) -> Result<TypeId> {
    let class = namesake(vm, other)?;
    vm.meta().default_compose(class).map(|()| class)
}

/// `is` unshifts the pile, and `does` pushes it.
pub(super) fn add(vm: &mut Vm, class: TypeId, named: TypeId, end: PileEnd, running: bool) -> Result<()> {
    let entry = participant(vm, named)?;
    if lookup_order(vm, entry)?.contains(&class) {
        let (name, entry) = (vm.types[class].name().clone(), vm.types[entry].name().clone());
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
    let affected: Vec<TypeId> = participants
        .filter(|&it| it == class || vm.types[it].role_typecheck_list().contains(&class))
        .collect();
    vm.spend(vm.prototypes.participants.len() / 8)?;
    affected.into_iter().try_for_each(|it| publish(vm, it))
}

/// Tells the interpreter's type checks all that `class` now is or does.
fn publish(vm: &mut Vm, class: TypeId) -> Result<()> {
    let mut matched = vm.types[class].role_typecheck_list().clone();
    for &entry in &lookup_order(vm, class)?[1..] {
        matched.insert(entry);
        let as_role = vm.types[entry].role_typecheck_list().iter().take(3);
        matched.extend(as_role.filter(|&&it| vm.types[it].is_punnable()));
    }
    vm.types.count_entries(matched.len());
    vm.types.set_role_typecheck_list(class, matched);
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
