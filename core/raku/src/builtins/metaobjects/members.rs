//! Metamethods about a type's methods and attributes.

use super::types::answering_type;
use super::{bit, meta};
use crate::builtins::code::code_list;
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Builtin, MetaCall, Result, Vm};
use alloc::format;
use alloc::vec::Vec;
use metamodel::Symbol;
use trace::{MemberKind, TypeId};

pub(super) const METHOD_CONTAINER: &[Builtin] = &[
    meta("add_method", 2, |vm, call| add_method(vm, call, MemberKind::Method)).any_named(),
    meta("add_multi_method", 2, |vm, call| add_method(vm, call, MemberKind::MultiMethod)),
    meta("add_private_method", 2, |vm, call| add_method(vm, call, MemberKind::PrivateMethod)),
    meta("methods", 0, methods).named(&["local", "all", "excl", "implementation-detail"]),
    meta("lookup", 1, lookup),
    meta("declares_method", 1, |vm, call| {
        name(vm, call).and_then(|name| vm.meta().own_method(call.target, name)).map(|it| bit(it.is_some()))
    }),
    meta("method_table", 0, |vm, call| method_table(vm, call, false)),
    meta("submethod_table", 0, |vm, call| method_table(vm, call, true)),
    meta("method_names", 0, |vm, call| vm.meta().own_methods(call.target).map(|it| name_list(vm, it))),
    meta("method_order", 0, |vm, call| vm.meta().own_methods(call.target).map(|it| value_list(vm, it))),
    meta("private_method_table", 0, |vm, call| Ok(table(vm, private_methods(vm, call)))),
    meta("private_method_names", 0, |vm, call| Ok(name_list(vm, private_methods(vm, call)))),
    meta("private_methods", 0, |vm, call| Ok(value_list(vm, private_methods(vm, call)))),
    meta("find_private_method", 1, |vm, call| {
        name(vm, call).map(|name| or_mu(vm.types[call.target].private_methods().get(&name).copied()))
    }),
    meta("add_meta_method", 2, |vm, call| {
        let (name, method) = (name(vm, call)?, vm.arg(call.args, 3));
        method.as_object().inspect(|&method| vm.types[call.target].add_meta_method(name, method));
        Ok(method)
    }),
    meta("meta_method_table", 0, |vm, call| Ok(table(vm, vm.types[call.target].meta_methods().to_vec()))),
    meta("multi_methods_to_incorporate", 0, waiting_multis),
    meta("incorporate_multi_candidates", 0, |vm, call| {
        vm.meta().incorporate_multi_candidates(call.target).map(|()| Value::NIL)
    }),
];

pub(super) const METHOD_DISPATCH: &[Builtin] = &[
    meta("can", 1, can),
    meta("add_fallback", 2, add_fallback),
    meta("find_method_qualified", 2, find_method_qualified),
];

pub(super) const ATTRIBUTE_CONTAINER: &[Builtin] = &[
    meta("add_attribute", 1, add_attribute),
    meta("attributes", 0, attributes).named(&["local", "all", "excl"]),
    meta("attribute_table", 0, attribute_table),
    meta("has_attribute", 1, |vm, call| {
        name(vm, call).map(|name| bit(vm.meta().own_attribute(call.target, name).is_some()))
    }),
    meta("get_attribute_for_usage", 1, attribute_for_usage),
    meta("rw", 0, |vm, call| Ok(bit(vm.types[call.target].is_rw()))),
    meta("set_rw", 0, |vm, call| {
        crate::builtins::traits::set_rw(vm, call.target);
        Ok(Value::NIL)
    }),
];

fn name(vm: &mut Vm, call: MetaCall) -> Result<Symbol> {
    vm.symbol_of(call.argument)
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

fn private_methods(vm: &Vm, call: MetaCall) -> Vec<(Symbol, ObjectId)> {
    vm.types[call.target].private_methods().iter().map(|(&name, &method)| (name, method)).collect()
}

fn add_method(vm: &mut Vm, call: MetaCall, kind: MemberKind) -> Result<Value> {
    let name = name(vm, call)?;
    let method = vm
        .arg(call.args, 3)
        .as_object()
        .ok_or_else(|| vm.not_supported("a plain value or a type as a method"))?;
    vm.meta().default_add_method(call.target, kind, name, method)?;
    Ok(method.into())
}

/// The type and, unless `:local`, its ancestors.
fn listed_types(vm: &mut Vm, call: MetaCall) -> Result<Vec<TypeId>> {
    let Some(target) = answering_type(vm, call)? else { return Ok(Vec::new()) };
    let mut types = alloc::vec![target];
    if !vm.flag(call.args, "local", false)? {
        let all = vm.flag(call.args, "all", false)?;
        types.extend(vm.meta().ancestors(target, all)?);
    }
    Ok(types)
}

pub(super) fn methods(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (mut methods, only_details) = (Vec::new(), vm.flag(call.args, "implementation-detail", false)?);
    for (index, class) in listed_types(vm, call)?.into_iter().enumerate() {
        let mut own = vm.meta().own_methods(class)?;
        // The order in which a built-in class's methods were first needed must not show.
        if vm.types[class].is_builtin() {
            own.sort_by(|&(one, _), &(other, _)| vm.symbols[one].cmp(&vm.symbols[other]));
        }
        own.retain(|&(_, method)| vm.code(method).listing != crate::setting::Listing::Unlisted);
        if only_details {
            let mut details = Vec::new();
            for member in own {
                details.extend(vm.can(member.1.into(), "is-implementation-detail")?.then_some(member));
            }
            own = details;
        }
        methods.extend(&own);
        // Rakudo lists an ancestor's submethods a second time.
        methods.extend(own.into_iter().filter(|&(_, method)| index > 0 && vm.is_submethod(method)));
    }
    Ok(value_list(vm, methods))
}

/// Unlike a call, this finds an ancestor's submethod too.
pub(super) fn lookup(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (Some(target), name) = (answering_type(vm, call)?, name(vm, call)?) else { return Ok(Value::MU) };
    for &class in vm.meta().mro(target)?.iter() {
        if let Some(method) = vm.meta().own_method(class, name)? {
            return Ok(method.into());
        }
    }
    Ok(Value::MU)
}

fn method_table(vm: &mut Vm, call: MetaCall, submethods: bool) -> Result<Value> {
    let mut methods = vm.meta().own_methods(call.target)?;
    methods.retain(|&(_, method)| vm.is_submethod(method) == submethods);
    Ok(table(vm, methods))
}

fn waiting_multis(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let mut waiting = Vec::new();
    for (name, code) in vm.types[call.target].multi_methods().to_vec() {
        let name = vm.symbol_str(name);
        waiting.push(vm.call_setting("__multi-to-incorporate", &[name, code.into()])?);
    }
    Ok(vm.new_list(waiting))
}

fn can(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, name) = (call.target, name(vm, call)?);
    let mro = vm.meta().mro(target)?;
    let methods = vm.meta().methods_along(target, &mro, name)?;
    Ok(code_list(vm, methods))
}

fn add_fallback(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let calculator = vm.arg(call.args, 3);
    vm.types[call.target].add_fallback(call.argument, calculator);
    Ok(Value::NIL)
}

fn find_method_qualified(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, name) = (call.target, vm.symbol_of(vm.arg(call.args, 3))?);
    vm.find_qualified_method(target.into(), target, call.argument_type, name).map(Value::Object)
}

fn add_attribute(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, attribute) = (call.target, call.argument);
    match (attribute, vm.payload(attribute)) {
        _ if vm.types[target].is_composed() => {
            Err(vm.not_supported("adding an attribute to a type that has been composed"))
        }
        (Value::Object(object), Payload::Attribute(_)) => {
            vm.meta().default_add_attribute(target, object).map(|()| attribute)
        }
        _ => Err(vm.not_supported("an attribute that is not an Attribute")),
    }
}

pub(super) fn attributes(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let attributes = listed_types(vm, call)?
        .into_iter()
        .flat_map(|class| vm.types[class].attributes().to_vec())
        .filter(|&it| vm.attribute_data(it).presence != crate::objects::Presence::Unlisted)
        .collect();
    Ok(code_list(vm, attributes))
}

fn attribute_table(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let attributes =
        vm.types[call.target].attributes().iter().map(|&it| (vm.attribute_data(it).spec.name, it)).collect();
    Ok(table(vm, attributes))
}

fn attribute_for_usage(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, name) = (call.target, name(vm, call)?);
    let found = vm.meta().own_attribute(target, name).map(Value::Object);
    found.ok_or_else(|| vm.die(format!("No {} attribute in {}", vm.symbols[name], vm.types[target].name())))
}
