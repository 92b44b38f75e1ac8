//! What `List` and `Seq` share, and conversions between the kinds of list.

use crate::heap::{List, ObjectId, Payload, Usage, Value};
use crate::vm::{Args, Builtin, Result, Unwind, Vm};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::ty;
use trace::TypeId;

pub(super) const ANY_METHODS: &[Builtin] = &[
    Builtin::new("list", 1..=1, list).on_type(),
    Builtin::new("List", 1..=1, |vm, args| convert(vm, ty::LIST, vm.arg(args, 0))).on_type(),
    Builtin::new("Seq", 1..=1, |vm, args| convert(vm, ty::SEQ, vm.arg(args, 0))).on_type(),
    Builtin::new("Slip", 1..=1, slip).on_type().eager(),
    Builtin::new("join", 1..=2, join).on_type().eager(),
    Builtin::new("is-lazy", 1..=1, |vm, args| Ok(vm.is_lazy(vm.arg(args, 0)).into())).on_type(),
];

/// For both `List` and `Seq`.
pub(super) const SHARED_METHODS: &[Builtin] = &[
    Builtin::new("elems", 1..=1, elems).eager(),
    Builtin::new("Int", 1..=1, elems).eager(),
    Builtin::new("Numeric", 1..=1, elems).eager(),
    Builtin::new("Bool", 1..=1, |vm, args| Ok(element(vm, vm.arg(args, 0), 0)?.is_some().into())),
    Builtin::new("Str", 1..=1, |vm, args| joined(vm, vm.arg(args, 0), " ")).eager(),
    Builtin::new("cache", 1..=1, cache),
    Builtin::new("AT-POS", 2..=2, at_position),
    Builtin::new("EXISTS-POS", 2..=2, exists_position),
];

pub(super) const LIST_METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=Builtin::MANY, new).on_type().raw().any_named(),
    Builtin::new("STORE", 2..=2, store).raw().eager().any_named(),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("infix:<,>", 0..=Builtin::MANY, |vm, args| vm.comma_list(vm.args_from(args, 0))).raw(),
    Builtin::new("prefix:<|>", 1..=1, slip).raw().eager(),
    Builtin::new("__items", 1..=1, all_items).raw().eager(),
    Builtin::new("__buffer", 0..=0, |vm, _| Ok(vm.new_list(Vec::new()))),
    Builtin::new("__add", 2..=2, add).raw(),
    Builtin::new("__lazy-if", 2..=2, lazy_if).raw(),
    Builtin::new("__cannot-modify", 1..=1, |vm, args| Err(vm.immutable(vm.arg(args, 0)))),
    Builtin::new("__cannot-bind", 1..=1, cannot_bind),
    Builtin::new("__reopen", 1..=1, reopen),
    Builtin::new("__is-fresh", 1..=1, |vm, args| Ok(is_fresh(vm, vm.arg(args, 0)).into())),
    Builtin::new("__is-item", 1..=1, |vm, args| Ok(vm.raw_arg(args, 0).is_container().into())).raw(),
    Builtin::new("__flattens", 1..=1, |vm, args| Ok(vm.is_iterable(vm.raw_arg(args, 0))?.into())).raw(),
    Builtin::new("__own-elements", 1..=1, |vm, args| match vm.as_list(vm.arg(args, 0)) {
        // As a plain list, so that its class's own `iterator` has no say.
        Some(list) if list.producer.is_none() && !vm.types[vm.class_of(vm.arg(args, 0))].is_builtin() => {
            Ok(vm.new_list(list.items.iter().copied().collect()))
        }
        _ => vm.builtin_iterable(vm.arg(args, 0)),
    }),
];

pub(super) fn list_mut<'v>(vm: &'v mut Vm, value: Value) -> Option<&'v mut List> {
    vm.decont(value).as_object().and_then(|object| vm.as_list_mut(object))
}

fn is_fresh(vm: &Vm, value: Value) -> bool {
    vm.as_list(value).is_some_and(|list| list.usage == Usage::Fresh)
}

/// Like [`Vm::items`], but uses up a `Seq`.
pub(super) fn consume(vm: &mut Vm, source: Value) -> Result<Vec<Value>> {
    let fresh = is_fresh(vm, source);
    let items = vm.items(source)?;
    if let Some(list) = list_mut(vm, source).filter(|_| fresh) {
        *list = List { usage: Usage::Consumed, ..List::default() };
    }
    Ok(items)
}

/// The elements of `source`, to be made only as they are asked for.
pub(super) fn deferred(vm: &mut Vm, source: Value) -> Result<List> {
    let lazy = vm.is_lazy(source);
    let each = vm.call_setting("__each", &[source])?;
    Ok(List { producer: list_mut(vm, each).and_then(|list| list.producer.take()), lazy, ..List::default() })
}

/// `class` is `List`, `Slip` or `Seq`. Runs no more of `source` than has run already.
fn convert(vm: &mut Vm, class: TypeId, source: Value) -> Result<Value> {
    if source.is_concrete() && vm.types.mixin_base(vm.class_of(source)) == class {
        return Ok(source);
    }
    // An object of the program's is a list only by its own `list` method.
    let is_opaque = matches!(vm.payload(source), Payload::None)
        && source.is_concrete()
        && !vm.is_type(source, ty::SEQUENCE)?;
    let source = if is_opaque { vm.call_method(source, "list", &[])? } else { source };
    let source = vm.iterable(source)?.into();
    if vm.as_list(source).is_some_and(|list| list.producer.is_some()) {
        let usage = if class == ty::SEQ { Usage::Fresh } else { Usage::Keeps };
        let list = List { usage, ..deferred(vm, source)? };
        return Ok(vm.heap.allocate(class, Payload::List(list)).into());
    }
    let mut items = consume(vm, source)?;
    if class == ty::LIST && vm.as_list(source).is_some_and(|list| list.descriptor.is_some()) {
        let holes: Vec<bool> = vm
            .as_list(source)
            .into_iter()
            .flat_map(|list| &list.items)
            .map(|&item| item == Value::Absent)
            .collect();
        items
            .iter_mut()
            .zip(holes)
            .for_each(|(item, is_hole)| *item = if is_hole { Value::NIL } else { vm.decont(*item) });
    }
    Ok(vm.new_list_of(class, items))
}

fn list(vm: &mut Vm, args: Args) -> Result<Value> {
    let value = vm.arg(args, 0);
    match vm.payload(value) {
        Payload::List(_) if vm.types.inherits(vm.class_of(value), ty::LIST) => Ok(value),
        Payload::None
            if value.is_concrete()
                && vm.types[vm.class_of(value)].role_typecheck_list().contains(&ty::SEQUENCE) =>
        {
            let items = vm.call_setting("__iterate", &[value])?;
            convert(vm, ty::LIST, items)
        }
        Payload::List(_) | Payload::Range(_) | Payload::Hash(_) => convert(vm, ty::LIST, value),
        _ => Ok(vm.new_list(vec![value])),
    }
}

fn cache(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.reify(invocant(vm, args)?, 0)?;
    list(vm, args)
}

fn slip(vm: &mut Vm, args: Args) -> Result<Value> {
    let source = vm.fetch(vm.raw_arg(args, 0))?;
    if vm.is_lazy(source) {
        return convert(vm, ty::SLIP, source);
    }
    let items = consume(vm, source)?;
    Ok(vm.new_list_of(ty::SLIP, items))
}

pub(super) fn invocant(vm: &Vm, args: Args) -> Result<ObjectId> {
    vm.arg(args, 0).as_object().ok_or_else(|| vm.not_supported("a collection that is not an object"))
}

fn all_items(vm: &mut Vm, args: Args) -> Result<Value> {
    let items = consume(vm, vm.arg(args, 0))?;
    Ok(vm.new_list(items))
}

/// Adds to a `__buffer`, keeping the value's container or its lack of one.
fn add(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.push_item(invocant(vm, args)?, vm.raw_arg(args, 1))?;
    Ok(Value::NIL)
}

fn lazy_if(vm: &mut Vm, args: Args) -> Result<Value> {
    let (lazy, sequence) = (vm.truth(vm.arg(args, 0))?, vm.arg(args, 1));
    if let Some(list) = list_mut(vm, sequence) {
        list.lazy = lazy;
    }
    Ok(sequence)
}

/// Lets a second loop go on with a `Seq` from where the first left it.
fn reopen(vm: &mut Vm, args: Args) -> Result<Value> {
    if let Some(list) = list_mut(vm, vm.arg(args, 0)) {
        list.usage = Usage::Fresh;
    }
    Ok(vm.arg(args, 0))
}

fn cannot_bind(vm: &mut Vm, args: Args) -> Result<Value> {
    Err(vm.throw("X::Bind", format!("Cannot bind to {}", vm.type_name(vm.arg(args, 0))), &[]))
}

fn cannot_be_lazy(vm: &mut Vm, action: &str) -> Unwind {
    let what = if action.ends_with(" to") { vm.new_str("Array") } else { Value::ANY };
    let attributes = [("action", vm.new_str(action)), ("what", what)];
    vm.throw("X::Cannot::Lazy", "", &attributes)
}

/// Finishes a list that is not lazy, and gives its length.
pub(super) fn length(vm: &mut Vm, list: ObjectId, action: &str) -> Result<usize> {
    if vm.is_lazy(list.into()) {
        return Err(cannot_be_lazy(vm, action));
    }
    vm.reify(list, usize::MAX)?;
    Ok(vm.as_list(list.into()).map_or(0, |list| list.items.len()))
}

fn elems(vm: &mut Vm, args: Args) -> Result<Value> {
    let list = invocant(vm, args)?;
    if vm.is_lazy(list.into()) {
        let error = cannot_be_lazy(vm, ".elems");
        return vm.fail(error);
    }
    length(vm, list, ".elems").map(Value::count)
}

/// A hole is [`Value::Absent`].
pub(super) fn element(vm: &mut Vm, list: Value, index: usize) -> Result<Option<Value>> {
    if let Some(list) = list.as_object() {
        vm.reify(list, index.saturating_add(1))?;
    }
    Ok(vm.as_list(list).and_then(|list| list.items.get(index).copied()))
}

pub(super) fn negative_index(vm: &mut Vm, index: i64) -> Unwind {
    let attributes =
        [("what", vm.new_str("Index")), ("got", Value::Int(index)), ("range", vm.new_str("0..^Inf"))];
    vm.throw("X::OutOfRange", format!("Index out of range. Is: {index}, should be in 0..^Inf"), &attributes)
}

/// A place past any that fits in memory stands for those that do not fit in a `usize`.
pub(super) fn position(index: i64) -> Option<usize> {
    (index >= 0).then(|| usize::try_from(index).unwrap_or(usize::MAX))
}

fn at_position(vm: &mut Vm, args: Args) -> Result<Value> {
    let (list, index) = (vm.arg(args, 0), vm.int(vm.arg(args, 1))?);
    let Some(place) = position(index) else {
        let error = negative_index(vm, index);
        return vm.fail(error);
    };
    match (element(vm, list, place)?, vm.as_list(list).and_then(|list| list.descriptor)) {
        (None | Some(Value::Absent), Some(descriptor)) => {
            super::subscripts::pending(vm, descriptor, "&__attach-index", list, Value::Int(index))
        }
        (None | Some(Value::Absent), None) => Ok(Value::NIL),
        (Some(found), _) => Ok(found),
    }
}

fn exists_position(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(place) = position(vm.int(vm.arg(args, 1))?) else { return Ok(false.into()) };
    Ok(element(vm, vm.arg(args, 0), place)?.is_some_and(|found| found != Value::Absent).into())
}

fn join(vm: &mut Vm, args: Args) -> Result<Value> {
    let separator = vm.optional_arg(args, 1).map_or(Ok("".into()), |separator| vm.text(separator))?;
    let source = vm.arg(args, 0);
    let source =
        if let Payload::None = vm.payload(source) { vm.call_method(source, "list", &[])? } else { source };
    joined(vm, source, &separator)
}

fn joined(vm: &mut Vm, source: Value, separator: &str) -> Result<Value> {
    let lazy = vm.is_lazy(source);
    let items = match vm.as_list(source) {
        Some(list) if lazy => list.items.iter().copied().collect(),
        None if lazy => Vec::new(),
        _ => vm.items(source)?,
    };
    let ellipsis = lazy.then(|| vm.new_str("..."));
    if items.iter().any(|&item| matches!(vm.payload(item), Payload::Junction { .. })) {
        let separator = vm.new_str(separator);
        let parts: Vec<Value> = items.iter().flat_map(|&item| [separator, item]).skip(1).collect();
        return vm.call_setting("__concatenate", &parts);
    }
    let mut text = String::new();
    for (index, item) in items.into_iter().chain(ellipsis).enumerate() {
        let part = vm.as_text(item).map_or_else(|| vm.text(item), Ok)?;
        vm.check_growth((text.len() + part.len() + separator.len()) / size_of::<Value>())?;
        vm.reserve(part.len())?;
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(&part);
    }
    Ok(vm.new_str(&text))
}

fn new(vm: &mut Vm, args: Args) -> Result<Value> {
    let items = vm.splice_slips(vm.args_from(args, 1))?.into();
    let list = List { items, assigned: args.count > 1, ..List::default() };
    vm.create_with(vm.class_of(vm.arg(args, 0)), Payload::List(list)).map(Value::Object)
}

/// Assigns to each container of a list in turn. An array or a hash among them takes all that is left.
fn store(vm: &mut Vm, args: Args) -> Result<Value> {
    // Unlike an array, a list takes an item apart.
    let (list, source) = (vm.arg(args, 0), vm.arg(args, 1));
    let targets = vm.items(list)?;
    let mut values = if !vm.is_iterable(source)? {
        vec![source]
    } else if vm.is_lazy(source) {
        let first = vm.call_method(source, "head", &[Value::count(targets.len())])?;
        vm.items(first)?
    } else {
        consume(vm, source)?
    };
    // All are read before any is assigned, so that two variables can swap.
    for value in &mut values {
        *value = vm.fetch(*value)?;
    }
    // `my @list is List = ...` fills it once.
    if let Some(empty) = list_mut(vm, list).filter(|list| list.items.is_empty() && !list.assigned) {
        (empty.items, empty.assigned) = (values.into(), true);
        return Ok(list);
    }
    let mut values = values.into_iter();
    let mut pending: Vec<Value> = targets.into_iter().rev().collect();
    while let Some(target) = pending.pop() {
        vm.check_growth(pending.len())?;
        if target.is_container() {
            vm.assign(target, values.next().unwrap_or(Value::NIL))?;
        } else if vm.class_of(target) == ty::WHATEVER {
            values.next();
        } else if vm.class_of(target) == ty::LIST {
            pending.extend(vm.items(target)?.into_iter().rev());
        } else if vm.is_lazy(source) {
            return Err(vm.not_supported("assigning a lazy list to a list that ends in an array"));
        } else {
            let rest = vm.new_list(values.by_ref().collect());
            vm.assign(target, rest)?;
        }
    }
    Ok(list)
}
