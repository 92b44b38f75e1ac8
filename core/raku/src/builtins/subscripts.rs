//! `[ ]` and `{ }` with one plain subscript, and elements that come into being when assigned to.
//! Slices and adverbs are in `setting/subscripts.raku`.

use super::{arrays, hashes};
use crate::heap::{Payload, Value};
use crate::metamodel::ty;
use crate::vm::{Args, Builtin, DescriptorId, NamesId, Result, Vm};
use alloc::{format, vec::Vec};

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::control("__index", 1..=2, |vm, args| read(vm, args, false, "AT-POS")).raw().any_named(),
    Builtin::control("__key", 1..=2, |vm, args| read(vm, args, true, "AT-KEY")).raw().any_named(),
    Builtin::control("__assign-index", 3..=3, |vm, args| {
        route(vm, args, false, "ASSIGN-POS", "__assign-slice")
    })
    .raw(),
    Builtin::control("__assign-key", 3..=3, |vm, args| route(vm, args, true, "ASSIGN-KEY", "__assign-slice"))
        .raw(),
    Builtin::control("__bind-index", 3..=3, |vm, args| route(vm, args, false, "BIND-POS", "__bind-slice"))
        .raw(),
    Builtin::control("__bind-key", 3..=3, |vm, args| route(vm, args, true, "BIND-KEY", "__bind-slice")).raw(),
    Builtin::new("__attach-index", 3..=3, attach_index).raw(),
    Builtin::new("__attach-key", 3..=3, attach_key).raw(),
];

pub(super) const ANY_METHODS: &[Builtin] =
    &[Builtin::new("AT-POS", 2..=2, at_position).on_type(), Builtin::new("AT-KEY", 2..=2, at_key).on_type()];

fn read(vm: &mut Vm, args: Args, keyed: bool, method: &str) -> Result<()> {
    if args.count == 1 && args.names == NamesId::NONE {
        let whole = vm.fetch(vm.raw_arg(args, 0))?;
        return vm.answer(args, whole);
    }
    route(vm, args, keyed, method, "__slice")
}

/// Passes the call to `method` if it has one plain subscript, and otherwise to the routine `general`.
fn route(vm: &mut Vm, args: Args, keyed: bool, method: &str, general: &str) -> Result<()> {
    let plain = args.names == NamesId::NONE
        && match vm.arg(args, 1) {
            Value::Int(_) => true,
            Value::Str(_) => keyed,
            _ => false,
        };
    if !plain {
        let args = vm.insert_arg(args, 0, keyed.into());
        return vm.invoke_setting(general, args);
    }
    let method = vm.intern(method);
    vm.invoke_method(method, args)
}

/// A container that the routine `attach` puts in `collection` once it is assigned to.
pub(super) fn pending(
    vm: &mut Vm,
    descriptor: DescriptorId,
    attach: &str,
    collection: Value,
    key: Value,
) -> Result<Value> {
    let attach = vm.intern(attach);
    let attach = vm.setting_value(attach)?;
    Ok(vm.new_pending_scalar(descriptor, attach, collection, key))
}

/// The collection in the first argument. If that is still undefined, `empty` is assigned to it first.
fn vivified(vm: &mut Vm, args: Args, empty: fn(&mut Vm) -> Value) -> Result<Value> {
    let mut collection = vm.arg(args, 0);
    if !collection.is_concrete() {
        let class = vm.class_of(collection);
        let typed = vm.inherits(class, ty::ARRAY) || vm.inherits(class, ty::HASH);
        collection = if typed { vm.create(class)? } else { empty(vm) };
        vm.assign(vm.raw_arg(args, 0), collection)?;
    }
    Ok(collection)
}

fn attach_index(vm: &mut Vm, args: Args) -> Result<Value> {
    let array = vivified(vm, args, |vm| vm.new_array(Vec::new()))?;
    if vm.as_list(array).is_none() {
        return vm.call_method(array, "BIND-POS", &vm.args_from(args, 1));
    }
    arrays::bind(vm, array, vm.arg(args, 1), vm.raw_arg(args, 2))
}

fn attach_key(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vivified(vm, args, |vm| vm.new_hash().into())?;
    if !matches!(vm.payload(hash), Payload::Hash(_)) {
        return vm.call_method(hash, "BIND-KEY", &vm.args_from(args, 1));
    }
    hashes::bind(vm, hash, vm.arg(args, 1), vm.raw_arg(args, 2))
}

/// What any subscript gives for `Nil`, a `Failure` or a type object.
fn of_undefined(vm: &mut Vm, args: Args, attach: &str) -> Option<Result<Value>> {
    let target = vm.arg(args, 0);
    if vm.inherits(vm.class_of(target), ty::NIL) {
        return Some(Ok(target));
    }
    (!target.is_concrete())
        .then(|| pending(vm, DescriptorId::ANY, attach, vm.raw_arg(args, 0), vm.arg(args, 1)))
}

fn at_position(vm: &mut Vm, args: Args) -> Result<Value> {
    of_undefined(vm, args, "&__attach-index").unwrap_or_else(|| match vm.int(vm.arg(args, 1))? {
        0 => Ok(vm.arg(args, 0)),
        index => {
            let attributes =
                [("what", vm.new_str("Index")), ("got", Value::Int(index)), ("range", vm.new_str("0..0"))];
            let error = vm.throw(
                "X::OutOfRange",
                format!("Index out of range. Is: {index}, should be in 0..0"),
                &attributes,
            );
            vm.fail(error)
        }
    })
}

fn at_key(vm: &mut Vm, args: Args) -> Result<Value> {
    of_undefined(vm, args, "&__attach-key").unwrap_or_else(|| {
        let error =
            vm.die(format!("Type {} does not support associative indexing.", vm.type_name(vm.arg(args, 0))));
        vm.fail(error)
    })
}
