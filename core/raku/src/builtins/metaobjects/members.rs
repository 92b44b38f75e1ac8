//! Metamethods about a type's methods and attributes.

use super::types::answering_type;
use super::{bit, meta, target};
use crate::builtins::code::code_list;
use crate::heap::{ObjectId, Payload, Value};
use crate::metamodel::ty;
use crate::symbol::Symbol;
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::{format, vec::Vec};
use trace::{MemberKind, TypeId};

pub(super) const METHOD_CONTAINER: &[Builtin] = &[
    meta("add_method", 2, |vm, args| add_method(vm, args, MemberKind::Method)).any_named(),
    meta("add_multi_method", 2, |vm, args| add_method(vm, args, MemberKind::MultiMethod)),
    meta("add_private_method", 2, |vm, args| add_method(vm, args, MemberKind::PrivateMethod)),
    meta("methods", 0, methods).named(&["local", "all", "excl"]),
    meta("lookup", 1, lookup),
    meta("declares_method", 1, |vm, args| {
        name(vm, args).and_then(|name| vm.own_method(target(vm, args), name)).map(|it| bit(it.is_some()))
    }),
    meta("method_table", 0, |vm, args| method_table(vm, args, false)),
    meta("submethod_table", 0, |vm, args| method_table(vm, args, true)),
    meta("method_names", 0, |vm, args| vm.own_methods(target(vm, args)).map(|it| name_list(vm, it))),
    meta("method_order", 0, |vm, args| vm.own_methods(target(vm, args)).map(|it| value_list(vm, it))),
    meta("private_method_table", 0, |vm, args| Ok(table(vm, private_methods(vm, args)))),
    meta("private_method_names", 0, |vm, args| Ok(name_list(vm, private_methods(vm, args)))),
    meta("private_methods", 0, |vm, args| Ok(value_list(vm, private_methods(vm, args)))),
    meta("find_private_method", 1, |vm, args| {
        name(vm, args).map(|name| or_mu(vm.types[target(vm, args)].private_methods.get(&name).copied()))
    }),
    meta("multi_methods_to_incorporate", 0, waiting_multis),
    meta("incorporate_multi_candidates", 0, |vm, args| {
        vm.incorporate_multi_candidates(target(vm, args)).map(|()| Value::NIL)
    }),
];

pub(super) const METHOD_DISPATCH: &[Builtin] = &[
    meta("can", 1, can),
    meta("add_fallback", 2, add_fallback),
    meta("find_method_qualified", 2, find_method_qualified),
    // The caches are dropped whenever a type changes, so there is nothing to publish.
    meta("publish_method_cache", 0, |_, _| Ok(Value::NIL)),
    meta("publish_type_cache", 0, |_, _| Ok(Value::NIL)),
    meta("invalidate_method_caches", 0, |_, _| Ok(Value::NIL)),
];

pub(super) const ATTRIBUTE_CONTAINER: &[Builtin] = &[
    meta("add_attribute", 1, add_attribute),
    meta("attributes", 0, attributes).named(&["local", "all", "excl"]),
    meta("attribute_table", 0, attribute_table),
    meta("has_attribute", 1, |vm, args| {
        name(vm, args).map(|name| bit(vm.own_attribute(target(vm, args), name).is_some()))
    }),
    meta("get_attribute_for_usage", 1, attribute_for_usage),
    meta("rw", 0, |vm, args| Ok(bit(vm.types[target(vm, args)].rw))),
    meta("set_rw", 0, |vm, args| vm.call_setting("__set-rw", &[target(vm, args).into()])),
];

fn name(vm: &mut Vm, args: Args) -> Result<Symbol> {
    vm.symbol_of(vm.arg(args, 2))
}

fn or_mu(object: Option<ObjectId>) -> Value {
    object.map_or(Value::MU, Value::Object)
}

fn table(vm: &mut Vm, members: Vec<(Symbol, ObjectId)>) -> Value {
    let hash = vm.new_hash();
    members
        .into_iter()
        .for_each(|(name, member)| vm.hash_insert(hash, vm.symbols[name].clone(), member.into()));
    hash.into()
}

fn name_list(vm: &mut Vm, members: Vec<(Symbol, ObjectId)>) -> Value {
    let names = members.into_iter().map(|(name, _)| vm.symbol_str(name)).collect();
    vm.new_list(names)
}

fn value_list(vm: &mut Vm, members: Vec<(Symbol, ObjectId)>) -> Value {
    code_list(vm, members.into_iter().map(|(_, member)| member).collect())
}

fn private_methods(vm: &Vm, args: Args) -> Vec<(Symbol, ObjectId)> {
    vm.types[target(vm, args)].private_methods.iter().map(|(&name, &method)| (name, method)).collect()
}

fn add_method(vm: &mut Vm, args: Args, kind: MemberKind) -> Result<Value> {
    let name = name(vm, args)?;
    let method =
        vm.arg(args, 3).as_object().ok_or_else(|| vm.not_supported("a plain value or a type as a method"))?;
    vm.default_add_method(target(vm, args), kind, name, method)?;
    Ok(method.into())
}

/// The type and, unless `:local`, its ancestors.
fn listed_types(vm: &mut Vm, args: Args, what: &str) -> Result<Vec<TypeId>> {
    let Some(target) = answering_type(vm, args)? else { return Ok(Vec::new()) };
    let mut types = alloc::vec![target];
    if !vm.flag(args, "local", false)? {
        let all = vm.flag(args, "all", false)?;
        types.extend(vm.ancestors(target, all)?);
    }
    // Ours have other members than Rakudo's, so a list of them would mislead.
    let has_own_members = |class: &&TypeId| {
        vm.types[**class].builtin && (what == "methods" || ![ty::ANY, ty::MU].contains(class))
    };
    match types.iter().find(has_own_members).filter(|_| vm.is_called_by_program()) {
        Some(&builtin) => Err(
            vm.not_supported(&format!("listing the {what} of the built-in type {}", vm.types[builtin].name))
        ),
        None => Ok(types),
    }
}

pub(super) fn methods(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut methods = Vec::new();
    for (index, class) in listed_types(vm, args, "methods")?.into_iter().enumerate() {
        let own = vm.own_methods(class)?;
        methods.extend(&own);
        // Rakudo lists an ancestor's submethods a second time.
        methods.extend(own.into_iter().filter(|&(_, method)| index > 0 && vm.is_submethod(method)));
    }
    Ok(value_list(vm, methods))
}

/// Unlike a call, this finds an ancestor's submethod too.
pub(super) fn lookup(vm: &mut Vm, args: Args) -> Result<Value> {
    let (Some(target), name) = (answering_type(vm, args)?, name(vm, args)?) else { return Ok(Value::MU) };
    for &class in vm.mro(target)?.iter() {
        if let Some(method) = vm.own_method(class, name)? {
            return Ok(method.into());
        }
    }
    vm.refuse_missing_core_method(target, name).map(|()| Value::MU)
}

fn method_table(vm: &mut Vm, args: Args, submethods: bool) -> Result<Value> {
    let mut methods = vm.own_methods(target(vm, args))?;
    methods.retain(|&(_, method)| vm.is_submethod(method) == submethods);
    Ok(table(vm, methods))
}

fn waiting_multis(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut waiting = Vec::new();
    for (name, code) in vm.types[target(vm, args)].multi_methods.clone() {
        let name = vm.symbol_str(name);
        waiting.push(vm.call_setting("__multi-to-incorporate", &[name, code.into()])?);
    }
    Ok(vm.new_list(waiting))
}

fn can(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, name) = (target(vm, args), name(vm, args)?);
    let mro = vm.mro(target)?;
    let methods = vm.methods_along(target, &mro, name)?;
    if methods.is_empty() {
        vm.refuse_missing_core_method(target, name)?;
    }
    Ok(code_list(vm, methods))
}

fn add_fallback(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, fallback) = (target(vm, args), (vm.arg(args, 2), vm.arg(args, 3)));
    vm.types[target].fallbacks.push(fallback);
    Ok(Value::NIL)
}

fn find_method_qualified(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, name) = (target(vm, args), vm.symbol_of(vm.arg(args, 3))?);
    vm.find_qualified_method(target.into(), target, vm.class_of(vm.arg(args, 2)), name).map(Value::Object)
}

fn add_attribute(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, attribute) = (target(vm, args), vm.arg(args, 2));
    match (attribute, vm.payload(attribute)) {
        _ if vm.types[target].composed => {
            Err(vm.not_supported("adding an attribute to a type that has been composed"))
        }
        (Value::Object(object), Payload::Attribute(_)) => {
            vm.default_add_attribute(target, object).map(|()| attribute)
        }
        _ => Err(vm.not_supported("an attribute that is not an Attribute")),
    }
}

pub(super) fn attributes(vm: &mut Vm, args: Args) -> Result<Value> {
    let attributes = listed_types(vm, args, "attributes")?
        .into_iter()
        .flat_map(|class| vm.types[class].attributes.clone())
        .collect();
    Ok(code_list(vm, attributes))
}

fn attribute_table(vm: &mut Vm, args: Args) -> Result<Value> {
    let attributes = vm.types[target(vm, args)]
        .attributes
        .iter()
        .map(|&it| (vm.attribute_data(it).spec.name, it))
        .collect();
    Ok(table(vm, attributes))
}

fn attribute_for_usage(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, name) = (target(vm, args), name(vm, args)?);
    let found = vm.own_attribute(target, name).map(Value::Object);
    found.ok_or_else(|| vm.die(format!("No {} attribute in {}", vm.symbols[name], vm.types[target].name)))
}
