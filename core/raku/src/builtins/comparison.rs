//! Identity, equivalence and order, for values of any type.

use super::hashes::as_hash;
use crate::heap::{Payload, Value};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::rc::Rc;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Ordering;
use metamodel::ty;
use session::BYTES_PER_FUEL;

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("infix:<=:=>", 2..=2, same_container).raw(),
    Builtin::new("infix:<===>", 2..=2, |vm, args| {
        identical(vm, vm.arg(args, 0), vm.arg(args, 1)).map(Value::Bool)
    }),
    Builtin::new("infix:<eqv>", 2..=2, |vm, args| {
        equivalent(vm, vm.arg(args, 0), vm.arg(args, 1)).map(Value::Bool)
    })
    .eager(),
    Builtin::new("infix:<before>", 2..=2, |vm, args| Ok(compare_arguments(vm, args)?.is_lt().into())),
    Builtin::new("infix:<after>", 2..=2, |vm, args| Ok(compare_arguments(vm, args)?.is_gt().into())),
    Builtin::new("__compare", 2..=2, |vm, args| Ok(Value::Int(compare_arguments(vm, args)? as i64))),
    Builtin::new("__sort-by-keys", 2..=2, sort_by_keys).eager(),
];

fn same_container(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok((vm.raw_arg(args, 0) == vm.raw_arg(args, 1)).into())
}

/// Text that two values share if they are `===`.
pub(super) fn identity(vm: &mut Vm, value: Value) -> Result<Rc<str>> {
    Ok(match value {
        Value::Int(number) => format!("Int|{number}").into(),
        Value::Str(_) => format!("Str|{}", vm.text(value)?).into(),
        Value::Type(class) => format!("|{}", class.0).into(),
        _ => {
            let which = vm.call_method(value, "WHICH", &[])?;
            vm.text(which)?
        }
    })
}

fn identical(vm: &mut Vm, left: Value, right: Value) -> Result<bool> {
    Ok(match (left, right) {
        _ if vm.class_of(left) != vm.class_of(right) => false,
        (Value::Num(left), Value::Num(right)) => {
            left.to_bits() == right.to_bits() || (left.is_nan() && right.is_nan())
        }
        _ if vm.same_value(left, right) => true,
        (Value::Object(_), Value::Object(_)) => identity(vm, left)? == identity(vm, right)?,
        _ => false,
    })
}

fn equivalent(vm: &mut Vm, left: Value, right: Value) -> Result<bool> {
    let (left, right) = (vm.fetch(left)?, vm.fetch(right)?);
    if vm.class_of(left) != vm.class_of(right)
        || left == right
        || left.as_object().and(right.as_object()).is_none()
    {
        return identical(vm, left, right);
    }
    let is_quant_hash = is_quant_hash(vm, left)?;
    let (lefts, rights) = match (vm.payload(left), vm.payload(right)) {
        (Payload::List(_), _) if vm.is_lazy(left) != vm.is_lazy(right) => return Ok(false),
        (Payload::List(_) | Payload::Pair { .. } | Payload::Range(_), _) => {
            (parts(vm, left)?, parts(vm, right)?)
        }
        (Payload::Hash(first), Payload::Hash(second)) if first.entries.len() != second.entries.len() => {
            return Ok(false);
        }
        (Payload::Hash(first), _) => {
            let matching = |key| Some(as_hash(vm, right)?.entries.get(key)?.value);
            (
                first.entries.values().map(|entry| entry.value).collect(),
                first.entries.keys().filter_map(matching).collect(),
            )
        }
        (Payload::Capture(first), Payload::Capture(second)) => {
            let matching = |(name, _): &(_, Value)| Some(second.named.iter().find(|it| it.0 == *name)?.1);
            if (first.positional.len(), first.named.len()) != (second.positional.len(), second.named.len()) {
                return Ok(false);
            }
            (
                first.values().collect(),
                second.positional.iter().copied().chain(first.named.iter().filter_map(matching)).collect(),
            )
        }
        (Payload::Code(_), _) => return Ok(false),
        _ if is_quant_hash => {
            return vm.call_setting("__same-elements", &[left, right]).map(|same| same == true.into());
        }
        _ => return Ok(vm.raku(left)? == vm.raku(right)?),
    };
    if lefts.len() != rights.len() {
        return Ok(false);
    }
    for (left, right) in lefts.into_iter().zip(rights) {
        if !vm.nested(|vm| equivalent(vm, left, right))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Without loading the role: if nothing has, then nothing does it.
fn is_quant_hash(vm: &mut Vm, value: Value) -> Result<bool> {
    let Some(Value::Type(role)) = vm.loaded_from_setting("QuantHash") else { return Ok(false) };
    vm.meta().is_type(value, role)
}

/// What a list, a pair or a range is compared by, in order.
fn parts(vm: &mut Vm, value: Value) -> Result<Vec<Value>> {
    match vm.payload(value) {
        Payload::Pair { key, value } => Ok(vec![*key, *value]),
        Payload::Range(range) => {
            Ok(vec![range.min, range.excludes_min.into(), range.max, (!range.excludes_max).into()])
        }
        _ => vm.items(value),
    }
}

fn compare_arguments(vm: &mut Vm, args: Args) -> Result<Ordering> {
    compare(vm, vm.arg(args, 0), vm.arg(args, 1))
}

/// What `cmp` gives.
fn compare(vm: &mut Vm, left: Value, right: Value) -> Result<Ordering> {
    let (left, right) = (vm.fetch(left)?, vm.fetch(right)?);
    let (lefts, rights) = match (vm.payload(left), vm.payload(right)) {
        (Payload::Str(left), Payload::Str(right)) => {
            let (order, work) = (str::cmp(left, right), left.len().min(right.len()) / BYTES_PER_FUEL);
            return vm.spend(work).map(|()| order);
        }
        (Payload::List(_), Payload::List(_) | Payload::Range(_)) | (Payload::Range(_), Payload::List(_)) => {
            (vm.items(left)?, vm.items(right)?)
        }
        (Payload::Pair { .. }, Payload::Pair { .. }) | (Payload::Range(_), Payload::Range(_)) => {
            (parts(vm, left)?, parts(vm, right)?)
        }
        (Payload::Range(_), _) if vm.as_number(right).is_some() => (parts(vm, left)?, point(right)),
        (_, Payload::Range(_)) if vm.as_number(left).is_some() => (point(left), parts(vm, right)?),
        _ => return compare_scalars(vm, left, right),
    };
    for (&left, &right) in lefts.iter().zip(&rights) {
        let order = vm.nested(|vm| compare(vm, left, right))?;
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(lefts.len().cmp(&rights.len()))
}

/// The parts of the range that has only this number.
fn point(number: Value) -> Vec<Value> {
    vec![number, false.into(), number, true.into()]
}

fn compare_scalars(vm: &mut Vm, left: Value, right: Value) -> Result<Ordering> {
    if let (Value::Int(left), Value::Int(right)) = (left, right) {
        return Ok(left.cmp(&right));
    }
    let real = left.is_concrete()
        && right.is_concrete()
        && vm.is_type(left, ty::REAL)?
        && vm.is_type(right, ty::REAL)?;
    if real {
        let (first, second) = (vm.number(left)?, vm.number(right)?);
        // NaN comes after every number.
        let order =
            first.compare(&second).unwrap_or_else(|| first.to_f64().is_nan().cmp(&second.to_f64().is_nan()));
        let is_text = |value| vm.types.inherits(vm.class_of(value), ty::STR);
        if order.is_ne() || !(is_text(left) && is_text(right)) {
            return Ok(order);
        }
    }
    if let Some(order) = compare_versions(vm, left, right)? {
        return Ok(order);
    }
    if matches!((left, right), (Value::Object(_), Value::Object(_))) && vm.can(left, "__operate")? {
        let arguments = [vm.new_str("cmp"), left, right];
        if let Value::Int(order) = vm.call_method(left, "__operate", &arguments)? {
            return Ok(order.cmp(&0));
        }
    }
    // The infinities are beyond values of every type.
    let extreme = |value| {
        if let Value::Num(float) = value {
            i8::from(float == f64::INFINITY) - i8::from(float == f64::NEG_INFINITY)
        } else {
            0
        }
    };
    if extreme(left) != extreme(right) {
        return Ok(extreme(left).cmp(&extreme(right)));
    }
    Ok(vm.text(left)?.cmp(&vm.text(right)?))
}

/// A stable merge sort. The standard library's may panic on an order as inconsistent as `cmp` can be.
fn sort_by_keys(vm: &mut Vm, args: Args) -> Result<Value> {
    let (items, keys) = (vm.items(vm.arg(args, 0))?, vm.items(vm.arg(args, 1))?);
    let mut sorted: Vec<(Value, Value)> = keys.into_iter().zip(items).collect();
    let mut width = 1;
    while width < sorted.len() {
        let mut merged = Vec::with_capacity(sorted.len());
        for run in sorted.chunks(2 * width) {
            let (mut left, mut right) = run.split_at(width.min(run.len()));
            while let (Some(first), Some(second)) = (left.first(), right.first()) {
                vm.spend(1)?;
                let side = if compare(vm, first.0, second.0)?.is_gt() { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (sorted, width) = (merged, 2 * width);
    }
    Ok(vm.new_list_of(ty::SEQ, sorted.into_iter().map(|(_, item)| item).collect()))
}

/// Nothing, unless both are versions.
pub(super) fn compare_versions(vm: &mut Vm, left: Value, right: Value) -> Result<Option<Ordering>> {
    let (Value::Object(first), Value::Object(second)) = (left, right) else { return Ok(None) };
    let class = vm.heap[first].class;
    if class != vm.heap[second].class || ty::is_core(class) || class != vm.setting_type("Version")? {
        return Ok(None);
    }
    let order = vm.call_setting("__compare-versions", &[left, right])?;
    Ok(Some(vm.int(order)?.cmp(&0)))
}
