//! `Signature` and `Parameter`: <https://docs.raku.org/type/Signature>

use super::unary;
use crate::heap::{Payload, Value};
use crate::metamodel::ty;
use crate::symbol::Symbol;
use crate::vm::{
    Args, Builtin, Parameter, ParameterKind as Kind, Passing, Result, Signature, SignatureId, Vm,
};
use alloc::{string::ToString, vec::Vec};

pub(super) const SIGNATURE_METHODS: &[Builtin] = &[
    unary("params", parameters),
    unary("arity", |vm, args| {
        signature(vm, args).map(|id| Value::Int(vm.program.signatures[id].arity.into()))
    }),
    unary("count", count),
    unary("returns", |vm, args| {
        signature(vm, args).map(|id| vm.program.signatures[id].returns.unwrap_or(Value::MU))
    }),
    unary("gist", |vm, args| signature(vm, args).map(|id| vm.new_str(&vm.signature_text(Some(id))))),
];

pub(super) const PARAMETER_METHODS: &[Builtin] = &[
    unary("name", |vm, args| parameter(vm, args).map(|it| vm.symbol_str(it.name))),
    unary("sigil", |vm, args| {
        parameter(vm, args)
            .map(|it| vm.new_str(&if it.kind == Kind::Capture { '|' } else { it.sigil }.to_string()))
    }),
    unary("type", |vm, args| {
        parameter(vm, args).map(|it| {
            it.constraint
                .coercion
                .filter(|_| it.constraint.subset.is_none())
                .unwrap_or(it.constraint.nominal)
                .into()
        })
    }),
    unary("modifier", |vm, args| {
        parameter(vm, args)
            .map(|it| vm.new_str(it.constraint.definite.map_or("", |it| if it { ":D" } else { ":U" })))
    }),
    unary("default", |vm, args| parameter(vm, args).map(|it| it.default.unwrap_or(ty::CODE.into()))),
    unary("named", |vm, args| is(vm, args, |it| matches!(it.kind, Kind::Named | Kind::SlurpyHash))),
    unary("positional", |vm, args| is(vm, args, |it| it.kind == Kind::Positional)),
    unary("slurpy", |vm, args| {
        is(vm, args, |it| !matches!(it.kind, Kind::Positional | Kind::Named | Kind::Capture))
    }),
    unary("capture", |vm, args| is(vm, args, |it| it.kind == Kind::Capture)),
    unary("optional", |vm, args| is(vm, args, |it| it.optional)),
    unary("invocant", |vm, args| is(vm, args, |it| it.invocant)),
    unary("multi-invocant", |vm, args| is(vm, args, |it| it.dispatched)),
    unary("coercive", |vm, args| is(vm, args, |it| it.constraint.coercion.is_some())),
    unary("rw", |vm, args| is(vm, args, |it| it.passing == Passing::Rw)),
    unary("copy", |vm, args| is(vm, args, |it| it.passing == Passing::Copy)),
    unary("raw", |vm, args| is(vm, args, |it| it.passing == Passing::Raw)),
    unary("readonly", |vm, args| is(vm, args, |it| it.passing == Passing::ReadOnly)),
    unary("named_names", |vm, args| parameter(vm, args).map(|it| names(vm, it.names.iter().rev()))),
    unary("type_captures", |vm, args| parameter(vm, args).map(|it| names(vm, it.type_captures.iter()))),
    unary("constraint_list", constraints),
    unary("sub_signature", sub_signature),
    unary("raku", |vm, args| parameter(vm, args).map(|it| vm.new_str(&vm.parameter_text(&it)))),
];

pub(super) const ROUTINES: &[Builtin] = &[Builtin::new("__signature-binds", 2..=2, binds)];

fn signature(vm: &mut Vm, args: Args) -> Result<SignatureId> {
    match *vm.payload(vm.arg(args, 0)) {
        Payload::Signature { signature, .. } => Ok(signature),
        _ => Err(vm.not_supported("a Signature that is made with new")),
    }
}

fn parameter(vm: &mut Vm, args: Args) -> Result<Parameter> {
    match *vm.payload(vm.arg(args, 0)) {
        Payload::Parameter(id) => Ok(vm.program.parameters[id].clone()),
        _ => Err(vm.not_supported("a Parameter that is made with new")),
    }
}

fn is(vm: &mut Vm, args: Args, test: fn(&Parameter) -> bool) -> Result<Value> {
    parameter(vm, args).map(|it| test(&it).into())
}

fn names<'a>(vm: &mut Vm, names: impl Iterator<Item = &'a Symbol>) -> Value {
    let names = names.map(|&name| vm.symbol_str(name)).collect();
    vm.new_list(names)
}

fn parameters(vm: &mut Vm, args: Args) -> Result<Value> {
    let id = signature(vm, args)?;
    let objects = vm.program.signatures[id]
        .parameters
        .clone()
        .into_iter()
        .map(|it| vm.parameter_object(it).into())
        .collect();
    Ok(vm.new_list(objects))
}

fn count(vm: &mut Vm, args: Args) -> Result<Value> {
    let id = signature(vm, args)?;
    let count = vm.program.signatures[id].count;
    Ok(if count == Signature::UNBOUNDED { Value::Num(f64::INFINITY) } else { Value::Int(count.into()) })
}

fn constraints(vm: &mut Vm, args: Args) -> Result<Value> {
    let it = parameter(vm, args)?;
    let constraints: Vec<Value> =
        it.constraint.subset.map(Value::Type).into_iter().chain(it.constraints).collect();
    Ok(vm.new_list(constraints))
}

fn sub_signature(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(signature) = parameter(vm, args)?.destructure else { return Ok(ty::SIGNATURE.into()) };
    Ok(vm.heap.allocate(ty::SIGNATURE, Payload::Signature { signature, code: None }).into())
}

fn binds(vm: &mut Vm, args: Args) -> Result<Value> {
    let Payload::Signature { code: Some(code), .. } = *vm.payload(vm.arg(args, 0)) else {
        return Err(vm.not_supported("matching against a nested signature"));
    };
    let capture = vm.parts_of(vm.arg(args, 1))?;
    let tried = vm.push_capture(&[], &capture);
    vm.binds(code, tried).map(Value::Bool)
}
