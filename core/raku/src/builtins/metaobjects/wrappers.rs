//! Metamethods of subsets, definites, coercions and enums.

use super::{bit, meta, target, type_argument};
use crate::heap::Value;
use crate::metamodel::Shape;
use crate::vm::{Args, Builtin, Result, Vm};
use trace::TypeKind;

pub(super) const NOMINALIZABLE: &[Builtin] = &[
    meta("nominalize", 0, nominalize),
    meta("accepts_type", 1, |vm, args| {
        vm.default_accepts_type(target(vm, args), vm.arg(args, 2), &mut Default::default()).map(Value::Bool)
    }),
    meta("coerce", 1, coerce),
    meta("nominalizable_kind", 0, |vm, args| Ok(vm.new_str(kind_name(vm.types[target(vm, args)].shape)))),
    meta("wrappee", 0, wrappee).named(&["subset", "definite", "coercion"]),
    meta("isa", 1, |vm, args| {
        Ok((target(vm, args) == type_argument(vm, args)
            || vm.inherits(vm.nominal_class(target(vm, args)), type_argument(vm, args)))
        .into())
    }),
];

pub(super) const SUBSET: &[Builtin] = &[
    meta("refinee", 0, inner),
    meta("refinement", 0, |vm, args| {
        Ok(if let Shape::Subset { refinement: Some(code), .. } = vm.types[target(vm, args)].shape {
            code
        } else {
            Value::MU
        })
    }),
];

pub(super) const DEFINITE: &[Builtin] = &[
    meta("base_type", 0, inner),
    meta("definite", 0, |vm, args| {
        Ok(bit(matches!(vm.types[target(vm, args)].shape, Shape::Definite { definite: true, .. })))
    }),
];

pub(super) const COERCION: &[Builtin] = &[
    meta("target_type", 0, inner),
    meta("nominal_target", 0, nominalize),
    meta("constraint_type", 0, |vm, args| {
        Ok(if let Shape::Coercion { source, .. } = vm.types[target(vm, args)].shape {
            source.into()
        } else {
            Value::MU
        })
    }),
];

pub(super) const ENUM: &[Builtin] = &[
    meta("composalize", 0, |vm, args| vm.default_composalize(target(vm, args)).map(Value::Type)),
    meta("elems", 0, |vm, args| Ok(Value::count(vm.types[target(vm, args)].enum_values.len()))),
    meta("enum_value_list", 0, |vm, args| {
        Ok(vm.new_list(vm.types[target(vm, args)].enum_values.iter().map(|&(_, member)| member).collect()))
    }),
    meta("enum_values", 0, |vm, args| vm.call_setting("__enum-values", &[target(vm, args).into()])),
    meta("enum_from_value", 1, |vm, args| {
        vm.call_setting("__enum-from-value", &[target(vm, args).into(), vm.arg(args, 2)])
    }),
    meta("add_enum_value", 1, add_enum_value),
    meta("compose_values", 0, |_, _| Ok(Value::NIL)),
];

fn kind_name(shape: Shape) -> &'static str {
    match shape.kind() {
        TypeKind::Subset => "subset",
        TypeKind::Definite => "definite",
        _ => "coercion",
    }
}

fn inner(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(vm.types[target(vm, args)].shape.wrappee().map_or(Value::MU, Value::Type))
}

fn nominalize(vm: &mut Vm, args: Args) -> Result<Value> {
    let inner = inner(vm, args)?;
    vm.nominalize(vm.class_of(inner)).map(Value::Type)
}

fn coerce(vm: &mut Vm, args: Args) -> Result<Value> {
    let coercion = vm
        .find_coercion(target(vm, args))
        .ok_or_else(|| vm.die("Can't find requested wrappee: there is no coercion"))?;
    vm.coerce(coercion, vm.arg(args, 2))
}

/// With a named argument, the outermost wrapper of that kind.
fn wrappee(vm: &mut Vm, args: Args) -> Result<Value> {
    if vm.names(args.names).is_empty() {
        return inner(vm, args);
    }
    let mut layer = target(vm, args);
    while let Some(inner) = vm.types[layer].shape.wrappee() {
        if vm.flag(args, kind_name(vm.types[layer].shape), false)? {
            return Ok(layer.into());
        }
        layer = inner;
    }
    Err(vm
        .die(alloc::format!("Can't find requested wrappee: reached a nominal type {}", vm.types[layer].name)))
}

fn add_enum_value(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, member) = (target(vm, args), vm.arg(args, 2));
    let key = vm.call_method(member, "key", &[])?;
    let key = vm.text(key)?;
    vm.types[target].enum_values.push((key, member));
    Ok(Value::NIL)
}
