//! `Array`: the operations that change one.

use super::lists::{self, consume, element, invocant, length, list_mut};
use crate::heap::{List, Payload, Value};
use crate::vm::{Args, Builtin, DescriptorId, Result, Vm};
use alloc::format;
use alloc::vec::Vec;

pub(super) const METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=Builtin::MANY, new).on_type().raw().any_named(),
    Builtin::new("STORE", 2..=2, |vm, args| store(vm, vm.arg(args, 0), vm.raw_arg(args, 1)))
        .raw()
        .eager()
        .any_named(),
    Builtin::new("ASSIGN-POS", 3..=3, assign_position).raw(),
    Builtin::new("BIND-POS", 3..=3, |vm, args| {
        bind(vm, vm.arg(args, 0), vm.arg(args, 1), vm.raw_arg(args, 2))
    })
    .raw(),
    Builtin::new("DELETE-POS", 2..=2, delete_position),
    Builtin::new("push", 1..=Builtin::MANY, |vm, args| add(vm, args, End::Back, false)).raw().any_named(),
    Builtin::new("append", 1..=Builtin::MANY, |vm, args| add(vm, args, End::Back, true)).raw().any_named(),
    Builtin::new("unshift", 1..=Builtin::MANY, |vm, args| add(vm, args, End::Front, false)).raw().any_named(),
    Builtin::new("prepend", 1..=Builtin::MANY, |vm, args| add(vm, args, End::Front, true)).raw().any_named(),
    Builtin::new("pop", 1..=1, |vm, args| remove(vm, args, End::Back)),
    Builtin::new("shift", 1..=1, |vm, args| remove(vm, args, End::Front)),
    Builtin::new("clone", 1..=1, clone).any_named(),
    Builtin::new("of", 1..=1, of).on_type(),
    Builtin::new("default", 1..=1, default).on_type(),
    Builtin::new("name", 1..=1, name),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__array", 0..=1, array).raw().eager(),
    Builtin::new("__splice", 4..=4, splice),
    Builtin::new("__resize", 2..=2, resize),
];

#[derive(Clone, Copy, PartialEq)]
enum End {
    Front,
    Back,
}

/// What the containers of an array or a hash accept. A type object answers for its instances.
fn descriptor(vm: &mut Vm, collection: Value) -> Result<DescriptorId> {
    let instance = if collection.is_concrete() { collection } else { vm.create(vm.class_of(collection))? };
    let own = match vm.payload(instance) {
        Payload::List(list) => list.descriptor,
        Payload::Hash(hash) => hash.descriptor,
        _ => None,
    };
    Ok(own.unwrap_or(DescriptorId::ANY))
}

pub(super) fn of(vm: &mut Vm, args: Args) -> Result<Value> {
    let descriptor = descriptor(vm, vm.arg(args, 0))?;
    Ok(vm.program.descriptors[descriptor].of.into())
}

pub(super) fn default(vm: &mut Vm, args: Args) -> Result<Value> {
    let descriptor = descriptor(vm, vm.arg(args, 0))?;
    Ok(vm.program.descriptors[descriptor].default)
}

pub(super) fn name(vm: &mut Vm, args: Args) -> Result<Value> {
    let descriptor = descriptor(vm, vm.arg(args, 0))?;
    let name = vm.symbols[vm.program.descriptors[descriptor].name].clone();
    Ok(vm.new_str(if name.len() > 1 { &name } else { "element" }))
}

/// A new container for `value`, which is checked.
pub(super) fn contain(vm: &mut Vm, descriptor: DescriptorId, value: Value) -> Result<Value> {
    let value = vm.fetch(value)?;
    let value = vm.checked(descriptor, value)?;
    Ok(vm.new_scalar(descriptor, value))
}

fn contain_all(vm: &mut Vm, array: Value, mut values: Vec<Value>) -> Result<Vec<Value>> {
    let descriptor = descriptor(vm, array)?;
    vm.heap.grew(size_of_val(&values[..]));
    for value in &mut values {
        *value = contain(vm, descriptor, *value)?;
    }
    Ok(values)
}

fn array(vm: &mut Vm, args: Args) -> Result<Value> {
    let array = vm.new_array(Vec::new());
    if args.count == 0 { Ok(array) } else { store(vm, array, vm.raw_arg(args, 0)) }
}

fn new(vm: &mut Vm, args: Args) -> Result<Value> {
    let array = vm.create(vm.class_of(vm.arg(args, 0)))?;
    let source = if args.count == 2 { vm.raw_arg(args, 1) } else { vm.comma_list(vm.args_from(args, 1))? };
    let stored = store(vm, array, source)?;
    vm.named(args, "shape").map_or(Ok(stored), |shape| vm.call_setting("__shape", &[stored, shape]))
}

fn store(vm: &mut Vm, array: Value, source: Value) -> Result<Value> {
    let source = if vm.is_iterable(source)? { source } else { vm.new_list(alloc::vec![source]) };
    let source = if let Payload::None = vm.payload(source) { vm.iterable(source)?.into() } else { source };
    let contents = if vm.is_lazy(source) {
        lists::deferred(vm, source)?
    } else {
        let values = consume(vm, source)?;
        List { items: contain_all(vm, array, values)?.into(), ..List::default() }
    };
    if let Some(list) = list_mut(vm, array) {
        *list = List { descriptor: list.descriptor, assigned: true, ..contents };
    }
    Ok(array)
}

fn checked_position(vm: &mut Vm, index: Value) -> Result<usize> {
    let index = vm.int(index)?;
    lists::position(index).ok_or_else(|| lists::negative_index(vm, index))
}

fn assign_position(vm: &mut Vm, args: Args) -> Result<Value> {
    let (array, index, value) = (vm.arg(args, 0), vm.arg(args, 1), vm.raw_arg(args, 2));
    let place = checked_position(vm, index)?;
    if let Some(container) = element(vm, array, place)?.filter(|&found| found != Value::Absent) {
        vm.assign(container, value)?;
        return Ok(container);
    }
    let descriptor = descriptor(vm, array)?;
    let container = contain(vm, descriptor, value)?;
    bind(vm, array, index, container)
}

pub(super) fn bind(vm: &mut Vm, array: Value, index: Value, value: Value) -> Result<Value> {
    let place = checked_position(vm, index)?;
    check_bound(vm, array, value)?;
    element(vm, array, place)?;
    let missing =
        place.saturating_add(1).saturating_sub(vm.as_list(array).map_or(0, |list| list.items.len()));
    vm.reserve(missing.saturating_mul(size_of::<Value>()))?;
    vm.heap.grew(missing * size_of::<Value>());
    if let Some(list) = list_mut(vm, array) {
        list.items.resize(list.items.len() + missing, Value::Absent);
        list.items[place] = value;
    }
    Ok(value)
}

/// Checks what is to be bound into an array or a hash. A container of its own was checked on assignment.
pub(super) fn check_bound(vm: &mut Vm, collection: Value, value: Value) -> Result<()> {
    let descriptor = descriptor(vm, collection)?;
    if matches!(value, Value::Scalar(scalar) if vm.heap[scalar].descriptor == descriptor) {
        return Ok(());
    }
    vm.check_binding(value, vm.program.descriptors[descriptor].of).map(drop)
}

/// The value of an element that has left its array.
fn removed(vm: &mut Vm, args: Args, item: Value) -> Result<Value> {
    if item == Value::Absent { default(vm, args) } else { Ok(item) }
}

fn delete_position(vm: &mut Vm, args: Args) -> Result<Value> {
    let (array, place) = (vm.arg(args, 0), checked_position(vm, vm.arg(args, 1))?);
    let Some(item) = element(vm, array, place)? else { return default(vm, args) };
    if let Some(list) = list_mut(vm, array) {
        list.items[place] = Value::Absent;
        while list.producer.is_none() && list.items.back() == Some(&Value::Absent) {
            list.items.pop_back();
        }
    }
    removed(vm, args, item)
}

/// With `spread`, a lone list gives its elements.
fn add(vm: &mut Vm, args: Args, end: End, spread: bool) -> Result<Value> {
    let (array, first) = (vm.arg(args, 0), vm.raw_arg(args, 1));
    if end == End::Back {
        length(vm, invocant(vm, args)?, if spread { "append to" } else { "push to" })?;
    }
    let values = if spread && args.count == 2 && vm.is_iterable(first)? {
        consume(vm, first)?
    } else {
        vm.splice_slips(vm.args_from(args, 1))?
    };
    let containers = contain_all(vm, array, values)?;
    if let Some(list) = list_mut(vm, array) {
        match end {
            End::Back => list.items.extend(containers),
            End::Front => containers.into_iter().rev().for_each(|item| list.items.push_front(item)),
        }
    }
    Ok(array)
}

fn remove(vm: &mut Vm, args: Args, end: End) -> Result<Value> {
    let array = vm.arg(args, 0);
    let action = match end {
        End::Back => length(vm, invocant(vm, args)?, "pop from").map(|_| "pop")?,
        End::Front => element(vm, array, 0).map(|_| "shift")?,
    };
    let take =
        |list: &mut List| if end == End::Back { list.items.pop_back() } else { list.items.pop_front() };
    if let Some(item) = list_mut(vm, array).and_then(take) {
        return removed(vm, args, item);
    }
    let what = vm.type_name(array);
    let attributes = [("action", vm.new_str(action)), ("what", vm.new_str(&what))];
    let error = vm.throw("X::Cannot::Empty", format!("Cannot {action} from an empty {what}"), &attributes);
    vm.fail(error)
}

/// Takes the array, a place in it, how many to remove and what to put there. Gives those removed.
fn splice(vm: &mut Vm, args: Args) -> Result<Value> {
    let (array, start) = (vm.arg(args, 0), checked_position(vm, vm.arg(args, 1))?);
    let count = checked_position(vm, vm.arg(args, 2))?;
    let replacement = vm.items(vm.arg(args, 3))?;
    let replacement = contain_all(vm, array, replacement)?;
    let (mut taken, mut moved) = (List::default(), 0);
    if let Some(list) = list_mut(vm, array) {
        let mut rest = list.items.split_off(start.min(list.items.len()));
        moved = rest.len();
        (taken.items, taken.descriptor) = (rest.drain(..count.min(moved)).collect(), list.descriptor);
        list.items.extend(replacement);
        list.items.extend(rest);
    }
    vm.spend(moved / 16)?;
    vm.create_with(vm.class_of(array), Payload::List(taken)).map(Value::Object)
}

/// Cuts an array short, or pads it with holes.
fn resize(vm: &mut Vm, args: Args) -> Result<Value> {
    let (array, length) = (vm.arg(args, 0), checked_position(vm, vm.arg(args, 1))?);
    vm.reserve(length.saturating_mul(size_of::<Value>()))?;
    vm.heap.grew(length * size_of::<Value>());
    if let Some(list) = list_mut(vm, array) {
        list.items.resize(length, Value::Absent);
    }
    Ok(array)
}

fn clone(vm: &mut Vm, args: Args) -> Result<Value> {
    let array = vm.arg(args, 0);
    let copy = copy_with(
        vm,
        args,
        Payload::List(List {
            descriptor: vm.as_list(array).and_then(|list| list.descriptor),
            ..List::default()
        }),
    )?;
    store(vm, copy, array)
}

/// An object of the invocant's class, with copies of its attributes.
pub(super) fn copy_with(vm: &mut Vm, args: Args, payload: Payload) -> Result<Value> {
    let original = invocant(vm, args)?;
    let copy = vm.heap.allocate(vm.heap[original].class, payload);
    for slot in vm.heap[original].slots.clone() {
        let slot = if let Value::Scalar(id) = slot { vm.heap.copy_scalar(id).into() } else { slot };
        vm.heap[copy].slots.push(slot);
    }
    Ok(copy.into())
}
