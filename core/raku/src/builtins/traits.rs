//! The built-in traits. A program's own `multi trait_mod:<is>` is tried before these.

use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Args, Builtin, Result, Unwind, Vm};
use alloc::{format, vec};
use session::Diagnostic;
use trace::TypeId;

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("trait_mod:<is>", 1..=3, is).any_named().raw(),
    Builtin::new("trait_mod:<does>", 2..=2, does).raw(),
    Builtin::new("trait_mod:<hides>", 2..=2, |vm, args| inherit(vm, args, true)).raw(),
    Builtin::new("trait_mod:<will>", 2..=2, will).any_named().raw(),
    Builtin::new("trait_mod:<handles>", 2..=2, handles).raw(),
];

/// They change nothing that a program can see.
const INERT: &[&str] = &["export", "box_target", "array_type"];

/// Each mixes a role of its name into a routine. The library's own routines do without.
const MARKS: &[&str] = &[
    "pure",
    "nodal",
    "hidden-from-backtrace",
    "hidden-from-USAGE",
    "test-assertion",
    "implementation-detail",
];

/// Rakudo has these, but they are not implemented here.
const MISSING: &[&str] = &["SYMBOL", "native", "nativesize", "ctype", "required", "item", "onearg"];

fn is(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.arg(args, 0);
    let Some(&(name, value)) = vm.capture_of(args, 0).named.first() else { return inherit(vm, args, false) };
    let (name, value) = (vm.symbols[name].clone(), vm.decont(value));
    if ["DEPRECATED", "cached", "repr", "dynamic"].contains(&&*name) {
        return vm.call_setting(&format!("__is-{name}"), &[target, value]);
    }
    if let (Value::Type(class), "rw") = (target, &*name)
        && vm.meta().ask_how(class, "set_rw", &[])?.is_some()
    {
        return Ok(Value::NIL);
    }
    if MARKS.contains(&&*name) {
        if vm.as_code(target).is_some_and(|code| !vm.code(code).builtin) && vm.truth(value)? {
            let name = vm.new_str(&name);
            vm.quietly(|vm| vm.call_setting("__mark", &[target, name]))?;
        }
        return Ok(Value::NIL);
    }
    let applied = match (target, vm.payload(target)) {
        (Value::Type(target), _) => type_trait(vm, target, &name),
        (Value::Object(attribute), Payload::Attribute(_)) => attribute_trait(vm, attribute, &name, value)?,
        (Value::Object(code), Payload::Code(_)) => routine_trait(vm, code, &name),
        _ => false,
    };
    if applied || INERT.contains(&&*name) { Ok(Value::NIL) } else { Err(unknown_trait(vm, target, &name)) }
}

fn type_trait(vm: &mut Vm, target: TypeId, name: &str) -> bool {
    match name {
        "hidden" => vm.types[target].set_hidden(true),
        "rw" => set_rw(vm, target),
        _ => return false,
    }
    true
}

pub(super) fn set_rw(vm: &mut Vm, target: TypeId) {
    vm.types[target].set_rw();
    for attribute in vm.types[target].attributes().to_vec() {
        vm.update_attribute(attribute, |it| it.rw = it.rw.or(Some(true)));
    }
}

fn attribute_trait(vm: &mut Vm, attribute: ObjectId, name: &str, value: Value) -> Result<bool> {
    let (raised, is_bind) = match *vm.payload(value) {
        Payload::Pair { value, .. } => (true, Some(vm.truth(value)?)),
        _ => (vm.truth(value)?, None),
    };
    let required = raised.then(|| if value == true.into() { Value::Int(1) } else { value });
    match name {
        "rw" | "readonly" => vm.update_attribute(attribute, |it| it.rw = Some(name == "rw")),
        "required" => vm.update_attribute(attribute, |it| it.required = required),
        "built" => {
            vm.update_attribute(attribute, |it| (it.built, it.bound) = (raised, is_bind.unwrap_or(it.bound)))
        }
        "default" => {
            vm.keep(value);
            vm.update_attribute(attribute, |it| it.spec.default = Some(value));
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn routine_trait(vm: &mut Vm, code: ObjectId, name: &str) -> bool {
    match name {
        "rw" | "raw" => vm.update_code(code, |code| code.rw = true),
        "default" => vm.update_code(code, |code| code.default = true),
        _ => return false,
    }
    true
}

fn unknown_trait(vm: &mut Vm, target: Value, name: &str) -> Unwind {
    if MISSING.contains(&name) {
        return vm.not_supported(&format!("the trait 'is {name}' here"));
    }
    let declared = vm.type_name(target);
    if !target.is_concrete() {
        let report =
            Diagnostic::error(format!("'{declared}' cannot inherit from '{name}' because it is unknown."));
        let known = (0..vm.types.count())
            .map(|id| &**vm.types[TypeId(id)].name())
            .filter(|known| **known != *declared);
        let hint = match session::spelling::closest(name, known) {
            Some(similar) => format!("did you mean '{similar}'?"),
            None => format!("declare '{name}' above '{declared}'"),
        };
        let attributes = [("child", vm.new_str(&declared)), ("parent", vm.new_str(name))];
        return vm.throw_reported("X::Inheritance::UnknownParent", vec![report.with_hint(hint)], &attributes);
    }
    let kind = declared.split('+').next().unwrap_or("").to_lowercase();
    let attributes =
        [("type", vm.new_str("is")), ("subtype", vm.new_str(name)), ("declaring", vm.new_str(&kind))];
    vm.throw(
        "X::Comp::Trait::Unknown",
        format!("Can't use unknown trait 'is' -> '{name}' in {kind} declaration."),
        &attributes,
    )
}

fn inherit(vm: &mut Vm, args: Args, hides: bool) -> Result<Value> {
    let (Value::Type(target), Value::Type(parent), 2) = (vm.arg(args, 0), vm.arg(args, 1), args.count) else {
        return Err(vm.not_supported("a type as a trait of this kind of declaration"));
    };
    vm.meta().inherit(target, parent, hides).map(|()| Value::NIL)
}

fn does(vm: &mut Vm, args: Args) -> Result<Value> {
    match vm.arg(args, 0) {
        Value::Type(target) => {
            let role = vm.class_of(vm.arg(args, 1));
            vm.meta().does(target, role).map(|()| Value::NIL)
        }
        target => vm.call_setting("__container-does", &[target, vm.arg(args, 1)]),
    }
}

fn handles(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, delegated) = (vm.arg(args, 0), vm.arg(args, 1));
    match (target, vm.payload(target)) {
        (Value::Object(attribute), Payload::Attribute(data)) => {
            let all = data.handles.into_iter().chain([delegated]).collect();
            let all = vm.new_list(all);
            vm.update_attribute(attribute, |it| it.handles = Some(all));
            Ok(Value::NIL)
        }
        _ => vm.call_setting("__method-handles", &[target, delegated]),
    }
}

fn will(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = vm.names(args.names).first().map(|&name| vm.symbols[name].clone()).unwrap_or_default();
    match *vm.payload(vm.arg(args, 0)) {
        Payload::Attribute(_) if &*name == "build" => {
            vm.call_method(vm.arg(args, 0), "set_build", &[vm.arg(args, 1)])
        }
        _ => Err(vm.not_supported(&format!("the trait 'will {name}' here"))),
    }
}
