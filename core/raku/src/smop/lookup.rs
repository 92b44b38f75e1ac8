//! Finding a method by walking the piles.

use super::{events, methods, pile, prototype_of, storage};
use crate::heap::{ObjectId, Value};
use crate::vm::{Found, Result, Vm};
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use trace::{PileAnswer, TypeId};

/// What `entry` says when an object of `class` asks it for a method.
pub(super) fn ask(vm: &Vm, class: TypeId, entry: TypeId, name: Symbol) -> (PileAnswer, Option<ObjectId>) {
    match vm.types[entry].methods().get(&name) {
        None => (PileAnswer::Lacks, None),
        Some(&method) if vm.is_submethod(method) && entry != class && entry != prototype_of(vm, class) => {
            (PileAnswer::OnlySubmethod, None)
        }
        Some(&method) => (PileAnswer::Has, Some(method)),
    }
}

fn search(vm: &Vm, class: TypeId, order: &[TypeId], name: Symbol) -> Option<(usize, ObjectId)> {
    order.iter().enumerate().find_map(|(at, &entry)| Some((at, ask(vm, class, entry, name).1?)))
}

pub(super) fn find_method(vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>> {
    let class = vm.class_of(invocant);
    let order = pile::lookup_order(vm, class)?;
    vm.spend(order.len() / 8)?;
    let own = search(vm, class, &order, name);
    let found = match own {
        Some((_, method)) => Some(Found::Method(method)),
        None => after_the_piles(vm, invocant, &order, name)?,
    };
    events::searched(vm, invocant, name, &order, own.map(|(at, _)| at), found.is_some());
    Ok(found)
}

fn after_the_piles(vm: &mut Vm, invocant: Value, order: &[TypeId], name: Symbol) -> Result<Option<Found>> {
    let class = vm.class_of(invocant);
    // Showing an object reads its storage, and one that is not built yet is to be left alone.
    if storage::whence(vm, invocant).is_some() && matches!(&*vm.symbols[name], "gist" | "raku" | "Str") {
        return Ok(Some(Found::Redirect(prototype_of(vm, class).into())));
    }
    if let Some(&method) = builtins(vm, name)?.first() {
        return Ok(Some(Found::Method(method)));
    }
    let fallback = vm.intern("FALLBACK");
    Ok(search(vm, class, order, fallback).map(|(_, method)| Found::Fallback(method.into())))
}

fn builtins(vm: &mut Vm, name: Symbol) -> Result<Vec<ObjectId>> {
    match methods::method(vm, name) {
        Some(method) => Ok([method].into()),
        None => vm.meta().methods_along(ty::ANY, &[ty::ANY, ty::MU], name),
    }
}

pub(super) fn methods_in_order(vm: &mut Vm, class: TypeId, name: Symbol) -> Result<Vec<ObjectId>> {
    let order = pile::lookup_order(vm, class)?;
    let mut methods: Vec<ObjectId> = Vec::new();
    // A cloned prototype shares code with its original, and `callsame` finds its place by code.
    for method in order.iter().filter_map(|&entry| ask(vm, class, entry, name).1) {
        if !methods.contains(&method) {
            methods.push(method);
        }
    }
    methods.extend(builtins(vm, name)?);
    Ok(methods)
}
