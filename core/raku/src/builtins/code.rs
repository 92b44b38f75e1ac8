//! `Code`, `Block` and `Routine`: <https://docs.raku.org/type/Routine>

use super::unary;
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{
    Args, Body, Builtin, Code, Parameter, ParameterKind, Result, Signature, SignatureId, TypeConstraint, Vm,
};
use alloc::vec::Vec;
use metamodel::{Symbol, ty};

pub(super) const CODE_METHODS: &[Builtin] = &[
    unary("name", |vm, args| Ok(vm.symbol_str(code(vm, args).name))),
    Builtin::new("set_name", 2..=2, set_name),
    unary("signature", signature_object),
    unary("clone", |vm, args| Ok(vm.close_over(invocant(vm, args), code(vm, args).outer).into())),
    Builtin::new("cando", 2..=2, can_do),
];

pub(super) const ROUTINE_METHODS: &[Builtin] = &[
    unary("package", |vm, args| {
        let found = code(vm, args);
        // A class's proto is derived from the one that its furthest ancestor declares.
        if let Some(class) =
            found.package.filter(|_| found.builtin && found.multi || matches!(found.body, Body::OnlyStar))
        {
            for &ancestor in vm.meta().mro(class)?.iter().rev() {
                if vm
                    .meta()
                    .own_method(ancestor, found.name)?
                    .is_some_and(|it| vm.code(it).builtin && vm.code(it).multi)
                {
                    return Ok(ancestor.into());
                }
            }
        }
        found.package.map_or_else(|| vm.setting_type("__GLOBAL"), Ok).map(Value::Type)
    }),
    unary("is_dispatcher", |vm, args| {
        let found = code(vm, args);
        Ok(if found.builtin && found.package.is_some() {
            found.multi || found.signature.is_some() && found.dispatcher.is_some()
        } else {
            found.dispatcher.is_some()
        }
        .into())
    }),
    unary("dispatcher", |vm, args| Ok(vm.proto_of(invocant(vm, args)).map_or(Value::MU, Value::Object))),
    unary("onlystar", |vm, args| Ok(matches!(code(vm, args).body, Body::OnlyStar).into())),
    unary("multi", |vm, args| Ok(code(vm, args).multi.into())),
    unary("yada", |vm, args| Ok(code(vm, args).stub.into())),
    unary("rw", |vm, args| Ok(code(vm, args).rw.into())),
    unary("is-wrapped", |vm, args| Ok(code(vm, args).wrappers.is_some().into())),
    unary("candidates", candidates),
    unary("dispatchees", candidates),
    Builtin::new("add_dispatchee", 2..=2, add_dispatchee),
];

pub(super) const ROUTINES: &[Builtin] = &[
    unary("__wrappers", |vm, args| {
        Ok(code(vm, args).wrappers.map_or_else(|| vm.new_list(Vec::new()), Value::Object))
    }),
    unary("__place", |vm, args| {
        Ok(code(vm, args).span.map_or(Value::NIL, |span| Value::Int(span.start.into())))
    }),
    // A method that is declared inside a routine sees the variables of that routine's latest call.
    Builtin::new("__recapture", 2..=2, |vm, args| {
        let outer = vm.as_code(vm.arg(args, 1)).and_then(|closure| vm.code(closure).outer);
        vm.update_code(invocant(vm, args), |code| code.outer = outer);
        Ok(vm.arg(args, 0))
    }),
    unary("__as-the-programs", |vm, args| {
        vm.update_code(invocant(vm, args), |code| code.builtin = false);
        Ok(vm.arg(args, 0))
    }),
    Builtin::new("__declared-by", 2..=2, |vm, args| {
        let package = vm.class_of(vm.arg(args, 1));
        vm.update_code(invocant(vm, args), |code| code.package = Some(package));
        Ok(vm.arg(args, 0))
    })
    .raw(),
    Builtin::new("__with-parameters", 2..=2, with_parameters).eager(),
    Builtin::new("__set-wrappers", 2..=2, set_wrappers).eager(),
];

fn invocant(vm: &Vm, args: Args) -> ObjectId {
    vm.arg(args, 0).as_object().unwrap_or(vm.global)
}

fn code(vm: &Vm, args: Args) -> Code {
    *vm.code(invocant(vm, args))
}

pub(super) fn code_list(vm: &mut Vm, codes: Vec<ObjectId>) -> Value {
    vm.new_list(codes.into_iter().map(Value::Object).collect())
}

/// The invocant, unless it is built in: ours are written otherwise than Rakudo's, so their insides would mislead.
fn introspected(vm: &Vm, args: Args) -> Result<ObjectId> {
    let found = code(vm, args);
    let is_the_programs =
        !found.builtin || found.package.is_some_and(|package| !vm.types[package].is_builtin());
    if is_the_programs || !vm.is_called_by_program() {
        return Ok(invocant(vm, args));
    }
    Err(vm.not_supported(&alloc::format!("looking inside the built-in '{}'", vm.symbols[found.name])))
}

fn candidates(vm: &mut Vm, args: Args) -> Result<Value> {
    introspected(vm, args).map(|code| code_list(vm, vm.candidates(code)))
}

fn set_name(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = vm.symbol_of(vm.arg(args, 1))?;
    vm.update_code(invocant(vm, args), |code| code.name = name);
    Ok(vm.arg(args, 1))
}

fn signature_object(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.materialize(invocant(vm, args))?;
    let (object, found) = (introspected(vm, args)?, code(vm, args));
    let signature = match (found.signature, found.body) {
        (Some(signature), _) => signature,
        (None, Body::Accessor(_)) => accessor_signature(vm, found),
        (None, Body::Native(builtin)) => builtin_signature(vm, builtin),
        (None, _) => vm.program.signatures.push(Signature::new(ty::MU)),
    };
    Ok(vm.heap.allocate(ty::SIGNATURE, Payload::Signature { signature, code: Some(object) }).into())
}

fn accessor_signature(vm: &mut Vm, accessor: Code) -> SignatureId {
    let signature = vm.program.signatures.push(Signature::new(ty::ANY));
    let constraint = TypeConstraint {
        definite: Some(true),
        ..TypeConstraint::nominal(accessor.package.unwrap_or(ty::MU))
    };
    vm.add_parameter(Parameter {
        invocant: true,
        constraint,
        ..Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature)
    });
    let rest = Parameter::new(vm.intern("%_"), ParameterKind::SlurpyHash, signature);
    vm.add_parameter(Parameter { sigil: '%', ..rest });
    signature
}

/// Only its arity is known.
fn builtin_signature(vm: &mut Vm, builtin: &Builtin) -> SignatureId {
    let signature = vm.program.signatures.push(Signature::new(ty::MU));
    let (fewest, most) = (*builtin.arity.start(), *builtin.arity.end());
    for position in 0..if most == Builtin::MANY { fewest } else { most } {
        vm.add_parameter(Parameter {
            optional: position >= fewest,
            ..Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature)
        });
    }
    if most == Builtin::MANY {
        vm.add_parameter(Parameter {
            sigil: '\\',
            ..Parameter::new(Symbol::EMPTY, ParameterKind::Capture, signature)
        });
    }
    signature
}

fn can_do(vm: &mut Vm, args: Args) -> Result<Value> {
    let (routine, capture) = (invocant(vm, args), vm.parts_of(vm.arg(args, 1))?);
    let tried = vm.push_capture(&[], &capture);
    let candidates = if vm.code(routine).dispatcher.is_some() {
        vm.applicable_candidates(routine, tried)?
    } else {
        [routine].into()
    };
    let mut able = Vec::new();
    for candidate in candidates {
        able.extend(vm.binds(candidate, tried)?.then_some(candidate));
    }
    Ok(code_list(vm, able))
}

fn add_dispatchee(vm: &mut Vm, args: Args) -> Result<Value> {
    let (Some(_), Some(candidate)) = (code(vm, args).dispatcher, vm.as_code(vm.arg(args, 1))) else {
        return Err(vm.die("Cannot add a dispatchee to a non-dispatcher code object"));
    };
    vm.add_candidate(invocant(vm, args), candidate);
    Ok(vm.arg(args, 0))
}

fn set_wrappers(vm: &mut Vm, args: Args) -> Result<Value> {
    let wrappers = vm.items(vm.arg(args, 1))?;
    let wrappers = if wrappers.is_empty() { None } else { vm.new_list(wrappers).as_object() };
    vm.update_code(invocant(vm, args), |code| code.wrappers = wrappers);
    Ok(Value::NIL)
}

/// Takes code that accepts anything, and the parameters that it is to show.
fn with_parameters(vm: &mut Vm, args: Args) -> Result<Value> {
    let signature = vm.program.signatures.push(Signature::new(ty::ANY));
    for parameter in vm.items(vm.arg(args, 1))? {
        if let Payload::Parameter(id) = *vm.payload(parameter) {
            vm.add_parameter(Parameter { signature, object: None, ..vm.program.parameters[id].clone() });
        }
    }
    vm.update_code(invocant(vm, args), |code| (code.signature, code.builtin) = (Some(signature), false));
    Ok(vm.arg(args, 0))
}
