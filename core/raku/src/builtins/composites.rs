//! Making and taking apart the small fixed composites: `Pair`, `Range`, `Capture` and `Junction`.
//! The rest of their methods are in the setting.

use crate::heap::{Capture, JunctionKind, Payload, Range, Value};
use crate::metamodel::ty;
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::{boxed::Box, vec::Vec};

pub(super) const PAIR_METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=3, new_pair).on_type().raw().any_named(),
    Builtin::new("key", 1..=1, |vm, args| pair(vm, args).map(|(key, _)| key)),
    Builtin::new("value", 1..=1, |vm, args| pair(vm, args).map(|(_, value)| value)),
];

pub(super) const RANGE_METHODS: &[Builtin] = &[
    Builtin::new("new", 3..=3, new_range).on_type().named(&["excludes-min", "excludes-max"]),
    Builtin::new("min", 1..=1, |vm, args| range(vm, args).map(|range| range.min)),
    Builtin::new("max", 1..=1, |vm, args| range(vm, args).map(|range| range.max)),
    Builtin::new("excludes-min", 1..=1, |vm, args| range(vm, args).map(|range| range.excludes_min.into())),
    Builtin::new("excludes-max", 1..=1, |vm, args| range(vm, args).map(|range| range.excludes_max.into())),
];

pub(super) const CAPTURE_METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=1, new_capture).on_type().named(&["list", "hash"]),
    Builtin::new("list", 1..=1, |vm, args| {
        vm.parts_of(vm.arg(args, 0)).map(|parts| vm.new_list(parts.positional))
    }),
    Builtin::new("hash", 1..=1, named_parts),
];

pub(super) const JUNCTION_METHODS: &[Builtin] = &[Builtin::new("Bool", 1..=1, collapse).raw()];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("infix:<=>>", 2..=2, |vm, args| Ok(vm.new_pair(vm.arg(args, 0), vm.raw_arg(args, 1)))).raw(),
    Builtin::new("__is-identifier", 1..=1, is_identifier),
    Builtin::new("infix:<..>", 2..=2, |vm, args| between(vm, args, false, false)),
    Builtin::new("infix:<^..>", 2..=2, |vm, args| between(vm, args, true, false)),
    Builtin::new("infix:<..^>", 2..=2, |vm, args| between(vm, args, false, true)),
    Builtin::new("infix:<^..^>", 2..=2, |vm, args| between(vm, args, true, true)),
    Builtin::new("prefix:<^>", 1..=1, up_to),
    Builtin::new("infix:<|>", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::Any)).raw(),
    Builtin::new("infix:<&>", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::All)).raw(),
    Builtin::new("infix:<^>", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::One)).raw(),
    Builtin::new("any", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::Any)).raw().eager(),
    Builtin::new("all", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::All)).raw().eager(),
    Builtin::new("one", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::One)).raw().eager(),
    Builtin::new("none", 0..=Builtin::MANY, |vm, args| junction(vm, args, JunctionKind::None)).raw().eager(),
    Builtin::new("__junction-kind", 1..=1, junction_kind).raw(),
    Builtin::new("__eigenstates", 1..=1, |vm, args| {
        eigenstates(vm, args).map(|(_, values)| vm.new_list(values))
    })
    .raw(),
    Builtin::new("__same-junction", 2..=2, same_junction).raw().eager(),
];

fn pair(vm: &mut Vm, args: Args) -> Result<(Value, Value)> {
    match *vm.payload(vm.arg(args, 0)) {
        Payload::Pair { key, value } => Ok((key, value)),
        _ => Err(vm.not_supported("a Pair that was not made by Pair.new")),
    }
}

fn new_pair(vm: &mut Vm, args: Args) -> Result<Value> {
    let (key, value) = match args.count {
        3 => (vm.arg(args, 1), vm.raw_arg(args, 2)),
        1 => (vm.named(args, "key").unwrap_or(Value::MU), vm.named(args, "value").unwrap_or(Value::MU)),
        _ => return Err(vm.die("Pair.new takes a key and a value")),
    };
    vm.create_with(vm.class_of(vm.arg(args, 0)), Payload::Pair { key, value }).map(Value::Object)
}

/// Whether a key can be written in a colon pair.
fn is_identifier(vm: &mut Vm, args: Args) -> Result<Value> {
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && word.chars().all(|character| character.is_alphanumeric() || character == '_')
    };
    Ok(vm.text(vm.arg(args, 0))?.split(['-', '\'']).all(is_word).into())
}

fn range(vm: &mut Vm, args: Args) -> Result<Range> {
    match vm.payload(vm.arg(args, 0)) {
        Payload::Range(range) => Ok(**range),
        _ => Err(vm.not_supported("a Range that was not made by Range.new")),
    }
}

fn endpoint(vm: &mut Vm, value: Value, whatever: f64, numeric: bool) -> Result<Value> {
    match vm.class_of(value) {
        ty::INT => Ok(value),
        ty::WHATEVER => Ok(Value::Num(whatever)),
        ty::RANGE | ty::SEQ => {
            let message =
                alloc::format!("{} objects are not valid endpoints for Ranges", vm.type_name(value));
            Err(vm.throw("X::Range::InvalidArg", message, &[("got", value)]))
        }
        _ if numeric || vm.as_list(value).is_some() => vm.call_method(value, "Real", &[]),
        _ => Ok(value),
    }
}

fn range_payload(
    vm: &mut Vm,
    min: Value,
    max: Value,
    excludes_min: bool,
    excludes_max: bool,
) -> Result<Payload> {
    let starts_anywhere = vm.class_of(min) == ty::WHATEVER;
    let min = endpoint(vm, min, f64::NEG_INFINITY, false)?;
    let numeric = !starts_anywhere && vm.as_number(min).is_some() && vm.as_number(max).is_none();
    let max = endpoint(vm, max, f64::INFINITY, numeric)?;
    Ok(Payload::Range(Box::new(Range { min, max, excludes_min, excludes_max })))
}

fn between(vm: &mut Vm, args: Args, excludes_min: bool, excludes_max: bool) -> Result<Value> {
    let range = range_payload(vm, vm.arg(args, 0), vm.arg(args, 1), excludes_min, excludes_max)?;
    Ok(vm.heap.allocate(ty::RANGE, range).into())
}

fn up_to(vm: &mut Vm, args: Args) -> Result<Value> {
    let count = vm.number(vm.arg(args, 0))?;
    let count = vm.new_number(count);
    let range = range_payload(vm, Value::Int(0), count, false, true)?;
    Ok(vm.heap.allocate(ty::RANGE, range).into())
}

fn new_range(vm: &mut Vm, args: Args) -> Result<Value> {
    let (excludes_min, excludes_max) =
        (vm.flag(args, "excludes-min", false)?, vm.flag(args, "excludes-max", false)?);
    let range = range_payload(vm, vm.arg(args, 1), vm.arg(args, 2), excludes_min, excludes_max)?;
    vm.create_with(vm.class_of(vm.arg(args, 0)), range).map(Value::Object)
}

fn new_capture(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut capture = Capture::default();
    if let Some(list) = vm.named(args, "list") {
        capture.positional = vm.items(list)?;
    }
    for pair in vm.named(args, "hash").map_or(Ok(Vec::new()), |hash| vm.items(hash))? {
        if let Payload::Pair { key, value } = *vm.payload(pair) {
            capture.named.push((vm.symbol_of(key)?, value));
        }
    }
    vm.create_with(vm.class_of(vm.arg(args, 0)), Payload::Capture(Box::new(capture))).map(Value::Object)
}

fn named_parts(vm: &mut Vm, args: Args) -> Result<Value> {
    let map = vm.create_with(ty::MAP, Payload::Hash(Box::default()))?;
    for (name, value) in vm.parts_of(vm.arg(args, 0))?.named {
        vm.hash_insert(map, vm.symbols[name].clone(), value);
    }
    Ok(map.into())
}

fn junction(vm: &mut Vm, args: Args, kind: JunctionKind) -> Result<Value> {
    let first = vm.raw_arg(args, 0);
    let values = if args.count == 1 && vm.is_iterable(first)? {
        vm.items(first)?
    } else {
        vm.splice_slips(vm.args_from(args, 0))?
    };
    new_junction(vm, kind, values)
}

fn new_junction(vm: &mut Vm, kind: JunctionKind, mut values: Vec<Value>) -> Result<Value> {
    for value in &mut values {
        *value = vm.fetch(*value)?;
    }
    Ok(vm.heap.allocate(ty::JUNCTION, Payload::Junction { kind, values }).into())
}

fn eigenstates(vm: &mut Vm, args: Args) -> Result<(JunctionKind, Vec<Value>)> {
    match vm.payload(vm.arg(args, 0)) {
        Payload::Junction { kind, values } => Ok((*kind, values.clone())),
        _ => Err(vm.expected("Junction", vm.arg(args, 0))),
    }
}

/// The name of a junction's kind, or the empty string for any other value.
fn junction_kind(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = match vm.payload(vm.arg(args, 0)) {
        Payload::Junction { kind: JunctionKind::Any, .. } => "any",
        Payload::Junction { kind: JunctionKind::All, .. } => "all",
        Payload::Junction { kind: JunctionKind::One, .. } => "one",
        Payload::Junction { kind: JunctionKind::None, .. } => "none",
        _ => "",
    };
    Ok(vm.new_str(name))
}

/// A junction of the first argument's kind, of the values in the second.
fn same_junction(vm: &mut Vm, args: Args) -> Result<Value> {
    let (kind, values) = (eigenstates(vm, args)?.0, vm.items(vm.arg(args, 1))?);
    new_junction(vm, kind, values)
}

fn collapse(vm: &mut Vm, args: Args) -> Result<Value> {
    let (kind, values) = eigenstates(vm, args)?;
    let mut held = 0;
    for &value in &values {
        held += usize::from(vm.truth(value)?);
    }
    Ok(Value::Bool(match kind {
        JunctionKind::Any => held > 0,
        JunctionKind::All => held == values.len(),
        JunctionKind::One => held == 1,
        JunctionKind::None => held == 0,
    }))
}
