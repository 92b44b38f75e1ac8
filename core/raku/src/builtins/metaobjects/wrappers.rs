//! Metamethods of subsets, definites, coercions and enums.

use super::{bit, meta};
use crate::heap::Value;
use crate::vm::{Builtin, MetaCall, Result, Vm};
use metamodel::Record;
use trace::TypeKind;

pub(super) const NOMINALIZABLE: &[Builtin] = &[
    meta("nominalize", 0, nominalize),
    meta("accepts_type", 1, |vm, call| {
        vm.meta().default_accepts_type(call.target, call.argument, &mut Default::default()).map(Value::Bool)
    }),
    meta("coerce", 1, coerce),
    meta("nominalizable_kind", 0, |vm, call| Ok(vm.new_str(kind_name(vm.types[call.target].kind())))),
    meta("wrappee", 0, wrappee).named(&["subset", "definite", "coercion"]),
    meta("isa", 1, |vm, call| {
        let mut wrapped = core::iter::successors(Some(call.target), |&it| vm.types[it].wrappee());
        Ok((wrapped.any(|it| it == call.argument_type)
            || vm.types.inherits(vm.types.nominal_class(call.target), call.argument_type))
        .into())
    }),
];

pub(super) const SUBSET: &[Builtin] = &[
    meta("refinee", 0, inner),
    meta("refinement", 0, |vm, call| {
        let Record::Subset(subset) = vm.types[call.target].record() else { return Ok(Value::MU) };
        Ok(subset.refinement().unwrap_or(Value::MU))
    }),
];

pub(super) const DEFINITE: &[Builtin] = &[
    meta("base_type", 0, inner),
    meta("definite", 0, |vm, call| Ok(bit(vm.types[call.target].wants_instance()))),
];

pub(super) const COERCION: &[Builtin] = &[
    meta("target_type", 0, inner),
    meta("nominal_target", 0, nominalize),
    meta("constraint_type", 0, |vm, call| {
        let Record::Coercion(coercion) = vm.types[call.target].record() else { return Ok(Value::MU) };
        Ok(coercion.source().into())
    }),
];

pub(super) const ENUM: &[Builtin] = &[
    meta("composalize", 0, |vm, call| vm.meta().default_composalize(call.target).map(Value::Type)),
    meta("elems", 0, |vm, call| Ok(Value::count(vm.types[call.target].enum_values().len()))),
    meta("enum_value_list", 0, |vm, call| {
        Ok(vm.new_list(vm.types[call.target].enum_values().iter().map(|&(_, member)| member).collect()))
    }),
    meta("enum_values", 0, |vm, call| vm.call_setting("__enum-values", &[call.target.into()])),
    meta("enum_from_value", 1, |vm, call| {
        vm.call_setting("__enum-from-value", &[call.target.into(), call.argument])
    }),
    meta("add_enum_value", 1, add_enum_value),
];

fn kind_name(kind: TypeKind) -> &'static str {
    match kind {
        TypeKind::Subset => "subset",
        TypeKind::Definite => "definite",
        _ => "coercion",
    }
}

fn inner(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    Ok(vm.types[call.target].wrappee().map_or(Value::MU, Value::Type))
}

fn nominalize(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let inner = vm.types[call.target].wrappee().unwrap_or(metamodel::ty::MU);
    vm.meta().nominalize(inner).map(Value::Type)
}

fn coerce(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let coercion = vm
        .types
        .find_coercion(call.target)
        .ok_or_else(|| vm.die("Can't find requested wrappee: there is no coercion"))?;
    vm.coerce(coercion, call.argument)
}

/// With a named argument, the outermost wrapper of that kind.
fn wrappee(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    if vm.names(call.args.names).is_empty() {
        return inner(vm, call);
    }
    let mut layer = call.target;
    while let Some(inner) = vm.types[layer].wrappee() {
        if vm.flag(call.args, kind_name(vm.types[layer].kind()), false)? {
            return Ok(layer.into());
        }
        layer = inner;
    }
    Err(vm.die(alloc::format!(
        "Can't find requested wrappee: reached a nominal type {}",
        vm.types[layer].name()
    )))
}

fn add_enum_value(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, member) = (call.target, call.argument);
    let key = vm.call_method(member, "key", &[])?;
    let key = vm.text(key)?;
    vm.types[target].add_enum_value(key, member);
    Ok(Value::NIL)
}
