//! What the `nqp::` ops need that Raku has no words for: the storage of an object, whatever methods its class has.

use super::{lists::list_mut, strings::positioned, unary};
use crate::heap::{Payload, Value};
use crate::objects::Representation;
use crate::vm::{Args, Builtin, Result, Vm};
use metamodel::ty;

pub(super) const ROUTINES: &[Builtin] = &[
    unary("nqp::elems", |vm, args| match vm.payload(holder(vm, args)) {
        Payload::List(list) => Ok(Value::count(list.items.len())),
        Payload::Hash(hash) => Ok(Value::count(hash.entries.len())),
        _ => Err(vm.die("This type does not support elems")),
    })
    .raw(),
    unary("nqp::decont", |vm, args| vm.fetch(vm.raw_arg(args, 0))).raw(),
    unary("nqp::clone", |vm, args| {
        Ok(vm.arg(args, 0).as_object().map_or(vm.arg(args, 0), |it| vm.shallow_copy(it).into()))
    })
    .raw(),
    unary("nqp::clone_nd", |vm, args| {
        Ok(match vm.raw_arg(args, 0) {
            Value::Scalar(scalar) => vm.heap.copy_scalar(scalar).into(),
            Value::Object(object) => vm.shallow_copy(object).into(),
            other => other,
        })
    })
    .raw(),
    Builtin::new("nqp::istype", 2..=2, |vm, args| {
        vm.fetch(vm.raw_arg(args, 0))
            .and_then(|value| vm.is_type(value, vm.class_of(vm.arg(args, 1))))
            .map(|it| Value::Int(it.into()))
    })
    .raw(),
    Builtin::new("nqp::ordat", 2..=2, |vm, args| {
        let (text, position) =
            (positioned(vm, args)?, usize::try_from(vm.int(vm.arg(args, 1))?).unwrap_or(usize::MAX));
        Ok(Value::Int(
            text.get(position).and_then(|it| it.chars().next()).map_or(-1, |it| u32::from(it).into()),
        ))
    }),
    Builtin::new("nqp::bindkey", 3..=3, |vm, args| {
        let hash = vm.arg(args, 0).as_object().filter(|&it| matches!(vm.heap[it].payload, Payload::Hash(_)));
        let (hash, key) = (
            hash.ok_or_else(|| vm.die("This type does not support associative operations"))?,
            vm.text(vm.arg(args, 1))?,
        );
        vm.hash_insert(hash, key, vm.raw_arg(args, 2));
        Ok(vm.raw_arg(args, 2))
    })
    .raw(),
    // Takes a hash or a type environment, a key, and what stands for no entry.
    Builtin::new("__stored-key", 3..=3, |vm, args| {
        let key = vm.symbol_of(vm.arg(args, 1))?;
        Ok(vm.lookup_in(vm.arg(args, 0), key).unwrap_or(vm.arg(args, 2)))
    })
    .raw(),
    Builtin::new("__stored-at", 3..=3, stored_at).raw(),
    Builtin::new("__store-at", 3..=3, store_at).raw(),
    Builtin::new("__replace-stored", 4..=4, replace_stored).raw(),
    unary("__stored", |vm, args| {
        let items = vm.as_list(holder(vm, args)).into_iter().flat_map(|list| &list.items);
        let items = items.map(|&item| if item == Value::Absent { Value::MU } else { item }).collect();
        Ok(vm.new_list(items))
    })
    .raw(),
    Builtin::new("__set-representation", 2..=2, |vm, args| {
        let class = vm.class_of(vm.arg(args, 0));
        match &*vm.text(vm.arg(args, 1))? {
            "VMArray" => vm.objects[class].is_list = true,
            "VMHash" => vm.objects[class].representation = Some(Representation::Hash(None, None)),
            "Uninstantiable" => vm.objects[class].representation = Some(Representation::Uninstantiable),
            name => {
                vm.objects[class].foreign_representation = Some(vm.intern(name));
                vm.objects[class].is_unimplemented = true
            }
        }
        Ok(Value::NIL)
    }),
    Builtin::new("__attribute", 3..=4, attribute).raw(),
    // Takes a class, the steps as `.^BUILDPLAN` gives them, and whether they are only its own.
    Builtin::new("__set-build-plan", 3..=3, |vm, args| {
        let steps = vm.items(vm.arg(args, 1))?;
        vm.replace_build_plan(vm.class_of(vm.arg(args, 0)), steps, vm.arg(args, 2) == true.into())
            .map(|()| vm.arg(args, 1))
    }),
];

/// Negative ones count from the end.
fn position(vm: &mut Vm, args: Args) -> Result<usize> {
    let (index, list) =
        (vm.int(vm.arg(args, 1))?, vm.as_list(holder(vm, args)).map(|list| list.items.len() as i64));
    let length = list.ok_or_else(|| vm.die("This type does not support positional operations"))?;
    usize::try_from(if index < 0 { index + length } else { index }).map_err(|_| vm.die("Index out of bounds"))
}

/// Takes a list, a position, and what stands for no element.
fn stored_at(vm: &mut Vm, args: Args) -> Result<Value> {
    let position = position(vm, args)?;
    let item = vm.as_list(holder(vm, args)).and_then(|list| list.items.get(position).copied());
    Ok(item.filter(|&item| item != Value::Absent).unwrap_or(vm.arg(args, 2)))
}

fn store_at(vm: &mut Vm, args: Args) -> Result<Value> {
    let (position, list, value) = (position(vm, args)?, holder(vm, args), vm.raw_arg(args, 2));
    let missing = (position + 1).saturating_sub(vm.as_list(list).map_or(0, |list| list.items.len()));
    vm.reserve(missing.saturating_mul(size_of::<Value>()))?;
    vm.heap.grew(missing * size_of::<Value>());
    if let Some(list) = list_mut(vm, list) {
        list.items.resize(list.items.len() + missing, Value::Absent);
        list.items[position] = value;
    }
    Ok(value)
}

/// Takes a list, a position, how many elements to remove there, and the list of those to put in their place.
fn replace_stored(vm: &mut Vm, args: Args) -> Result<Value> {
    let (start, count) = (position(vm, args)?, vm.int(vm.arg(args, 2))?.max(0) as usize);
    let new = vm.as_list(vm.arg(args, 3)).map(|list| list.items.clone()).unwrap_or_default();
    vm.reserve(start.saturating_add(new.len()).saturating_mul(size_of::<Value>()))?;
    vm.heap.grew(new.len() * size_of::<Value>());
    if let Some(items) = list_mut(vm, holder(vm, args)).map(|list| &mut list.items) {
        items.resize(items.len().max(start), Value::Absent);
        items.drain(start..start.saturating_add(count).min(items.len()));
        items.rotate_left(start);
        let length = new.len();
        items.extend(new);
        items.rotate_right(start + length);
    }
    Ok(vm.arg(args, 0))
}

/// Takes an object, a class, the name of an attribute, and perhaps what to bind that to.
fn attribute(vm: &mut Vm, args: Args) -> Result<Value> {
    let (object, class, name) =
        (vm.arg(args, 0), vm.class_of(vm.arg(args, 1)), vm.symbol_of(vm.arg(args, 2))?);
    let class = vm.meta().class_or_pun(class)?;
    let object = if let Value::Proxy(proxy) = object { proxy.into() } else { object };
    // A list or a hash is its own storage.
    let is_storage = [(ty::LIST, "$!reified"), (ty::MAP, "$!storage")].contains(&(class, &vm.symbols[name]));
    match (args.count, object, vm.arg(args, 3)) {
        (3, ..) if is_storage => Ok(object),
        (3, ..) => vm.attribute(object, class, name),
        (_, Value::Object(object), Value::Object(storage)) if is_storage => {
            let mut contents = vm.heap[storage].payload.clone();
            match (&mut contents, &vm.heap[object].payload) {
                (Payload::List(new), Payload::List(old)) => new.descriptor = old.descriptor,
                (Payload::Hash(new), Payload::Hash(old)) => new.descriptor = old.descriptor,
                _ => return Err(vm.not_supported("this kind of storage for a list or a hash")),
            }
            vm.heap[object].payload = contents;
            if !vm.types.inherits(vm.heap[storage].class, ty::LIST) && class == ty::LIST {
                vm.heap[storage].payload = Payload::Container(object.into());
            }
            Ok(storage.into())
        }
        _ => vm.bind_attribute(object, class, name, vm.raw_arg(args, 3)).map(|()| vm.raw_arg(args, 3)),
    }
}

/// What has the elements of the first argument. A buffer that has become a list's storage leads to that list.
fn holder(vm: &Vm, args: Args) -> Value {
    if let Payload::Container(list) = *vm.payload(vm.arg(args, 0)) { list } else { vm.arg(args, 0) }
}
