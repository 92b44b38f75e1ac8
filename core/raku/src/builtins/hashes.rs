//! `Map` and `Hash`.

use super::arrays::{self, contain};
use super::comparison::identity;
use super::lists::consume;
use crate::heap::{Entry, Hash, Payload, Value};
use crate::vm::{Args, Builtin, DescriptorId, Result, Unwind, Vm};
use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::ty;

pub(super) const MAP_METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=Builtin::MANY, new).on_type().raw().any_named(),
    Builtin::new("STORE", 2..=2, |vm, args| store(vm, vm.arg(args, 0), vm.arg(args, 1)))
        .raw()
        .eager()
        .any_named(),
    Builtin::new("elems", 1..=1, |vm, args| Ok(Value::count(size(vm, args)))),
    Builtin::new("Int", 1..=1, |vm, args| Ok(Value::count(size(vm, args)))),
    Builtin::new("Numeric", 1..=1, |vm, args| Ok(Value::count(size(vm, args)))),
    Builtin::new("Bool", 1..=1, |vm, args| Ok((size(vm, args) > 0).into())),
    Builtin::new("keys", 1..=1, |vm, args| listed(vm, args, |_, entry| entry.key)),
    Builtin::new("values", 1..=1, |vm, args| listed(vm, args, |_, entry| entry.value)),
    Builtin::new("pairs", 1..=1, |vm, args| {
        listed(vm, args, |vm, entry| vm.new_pair(entry.key, entry.value))
    }),
    Builtin::new("kv", 1..=1, keys_and_values),
    Builtin::new("AT-KEY", 2..=2, at_key),
    Builtin::new("EXISTS-KEY", 2..=2, |vm, args| Ok(find(vm, args)?.is_some().into())),
    Builtin::new("ASSIGN-KEY", 3..=3, assign_key).raw(),
    Builtin::new("of", 1..=1, arrays::of).on_type(),
    Builtin::new("keyof", 1..=1, key_type).on_type(),
];

pub(super) const HASH_METHODS: &[Builtin] = &[
    Builtin::new("BIND-KEY", 3..=3, |vm, args| {
        bind(vm, vm.arg(args, 0), vm.arg(args, 1), vm.raw_arg(args, 2))
    })
    .raw(),
    Builtin::new("DELETE-KEY", 2..=2, delete_key),
    Builtin::new("clone", 1..=1, clone).any_named(),
    Builtin::new("default", 1..=1, arrays::default).on_type(),
    Builtin::new("name", 1..=1, arrays::name),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__hash", 0..=1, hash).raw().eager(),
    Builtin::new("__has-object-keys", 1..=1, |vm, args| {
        Ok(as_hash(vm, vm.arg(args, 0)).is_some_and(|hash| hash.key_type.is_some()).into())
    }),
];

pub(super) fn as_hash<'v>(vm: &'v Vm, value: Value) -> Option<&'v Hash> {
    if let Payload::Hash(hash) = vm.payload(value) { Some(hash) } else { None }
}

fn hash_mut<'v>(vm: &'v mut Vm, value: Value) -> Option<&'v mut Hash> {
    if let Payload::Hash(hash) = &mut vm.heap[value.as_object()?].payload { Some(hash) } else { None }
}

fn size(vm: &Vm, args: Args) -> usize {
    as_hash(vm, vm.arg(args, 0)).map_or(0, |hash| hash.entries.len())
}

fn entries(vm: &mut Vm, hash: Value) -> Result<Vec<Entry>> {
    let entries: Vec<Entry> =
        as_hash(vm, hash).iter().flat_map(|hash| hash.entries.values().copied()).collect();
    vm.spend(entries.len() / 4)?;
    Ok(entries)
}

fn listed(vm: &mut Vm, args: Args, part: fn(&mut Vm, Entry) -> Value) -> Result<Value> {
    let items = entries(vm, vm.arg(args, 0))?.into_iter().map(|entry| part(vm, entry)).collect();
    Ok(vm.new_list_of(ty::SEQ, items))
}

fn keys_and_values(vm: &mut Vm, args: Args) -> Result<Value> {
    let items =
        entries(vm, vm.arg(args, 0))?.into_iter().flat_map(|entry| [entry.key, entry.value]).collect();
    Ok(vm.new_list_of(ty::SEQ, items))
}

fn key_type(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vm.arg(args, 0);
    let hash = if hash.is_concrete() { hash } else { vm.create(vm.class_of(hash))? };
    match as_hash(vm, hash).and_then(|hash| hash.key_type) {
        Some(key_type) => Ok(key_type.into()),
        None => vm.meta().coercion_type(ty::STR, ty::ANY).map(Value::Type),
    }
}

/// The text under which `hash` files `key`, and the key as it gives it back.
fn filed(vm: &mut Vm, hash: Value, key: Value) -> Result<(Rc<str>, Value)> {
    let key = vm.fetch(key)?;
    let Some(key_type) = as_hash(vm, hash).and_then(|hash| hash.key_type) else {
        let text = vm.text(key)?;
        return Ok((text.clone(), if let Value::Str(_) = key { key } else { vm.shared_str(text) }));
    };
    if !vm.is_type(key, key_type)? {
        let message = format!(
            "Type check failed in binding to parameter 'key'; expected {} but got {}",
            vm.types[key_type].name().clone(),
            vm.describe(key)?
        );
        return Err(vm.throw(
            "X::TypeCheck::Binding::Parameter",
            message,
            &[("got", key), ("expected", key_type.into())],
        ));
    }
    let key = vm.types.find_coercion(key_type).map_or(Ok(key), |coercion| vm.coerce(coercion, key))?;
    Ok((identity(vm, key)?, key))
}

fn find(vm: &mut Vm, args: Args) -> Result<Option<Value>> {
    let hash = vm.arg(args, 0);
    let (text, _) = filed(vm, hash, vm.arg(args, 1))?;
    Ok(as_hash(vm, hash).and_then(|hash| hash.entries.get(&text)).map(|entry| entry.value))
}

/// What new containers accept, unless `hash` cannot be changed.
fn descriptor(vm: &Vm, hash: Value) -> Option<DescriptorId> {
    let own = as_hash(vm, hash).and_then(|hash| hash.descriptor);
    own.or_else(|| vm.types.inherits(vm.class_of(hash), ty::HASH).then_some(DescriptorId::ANY))
}

fn at_key(vm: &mut Vm, args: Args) -> Result<Value> {
    let (hash, key) = (vm.arg(args, 0), vm.arg(args, 1));
    match (find(vm, args)?, descriptor(vm, hash)) {
        (Some(found), _) => Ok(found),
        (None, Some(descriptor)) => super::subscripts::pending(vm, descriptor, "&__attach-key", hash, key),
        (None, None) => Ok(Value::NIL),
    }
}

fn assign_key(vm: &mut Vm, args: Args) -> Result<Value> {
    let (hash, key, value) = (vm.arg(args, 0), vm.arg(args, 1), vm.raw_arg(args, 2));
    match (find(vm, args)?, descriptor(vm, hash)) {
        (Some(container), descriptor) if descriptor.is_some() || container.is_container() => {
            vm.assign(container, value).map(|()| container)
        }
        (None, Some(descriptor)) => {
            let container = contain(vm, descriptor, value)?;
            insert(vm, hash, key, container)
        }
        (found, _) => {
            let (key, name) = (vm.text(key)?, vm.type_name(hash));
            Err(vm.die(match found {
                Some(_) => format!("Cannot change key '{key}' in an immutable {name}"),
                None => format!("Cannot add key '{key}' to an immutable {name}"),
            }))
        }
    }
}

pub(super) fn bind(vm: &mut Vm, hash: Value, key: Value, value: Value) -> Result<Value> {
    arrays::check_bound(vm, hash, value)?;
    insert(vm, hash, key, value)
}

fn insert(vm: &mut Vm, hash: Value, key: Value, value: Value) -> Result<Value> {
    let (text, key) = filed(vm, hash, key)?;
    vm.heap.grew(2 * size_of::<Entry>());
    if let Some(hash) = hash_mut(vm, hash) {
        hash.entries.insert(text, Entry { key, value });
    }
    Ok(value)
}

fn delete_key(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vm.arg(args, 0);
    let (text, _) = filed(vm, hash, vm.arg(args, 1))?;
    match hash_mut(vm, hash).and_then(|hash| hash.entries.swap_remove(&text)) {
        Some(entry) => Ok(entry.value),
        None => arrays::default(vm, args),
    }
}

fn hash(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vm.new_hash().into();
    if args.count == 0 { Ok(hash) } else { store(vm, hash, vm.arg(args, 0)) }
}

fn new(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vm.create(vm.class_of(vm.arg(args, 0)))?;
    let mut items = vm.flatten(&vm.args_from(args, 1))?;
    for (name, value) in if args.count == 1 { vm.capture_of(args, 1).named } else { Vec::new() } {
        items.extend([vm.symbol_str(name), value]);
    }
    if items.is_empty() {
        return Ok(hash);
    }
    let (items, class, name) = (vm.new_list(items), vm.class_of(hash), vm.intern("STORE"));
    if vm.meta().has_own_code_for(class, name)? {
        vm.call_setting("__initialize", &[hash, items])
    } else {
        store(vm, hash, items)
    }
}

fn clone(vm: &mut Vm, args: Args) -> Result<Value> {
    let hash = vm.arg(args, 0);
    let (descriptor, key_type) = (descriptor(vm, hash), as_hash(vm, hash).and_then(|hash| hash.key_type));
    let copy = arrays::copy_with(
        vm,
        args,
        Payload::Hash(Box::new(Hash { descriptor, key_type, ..Hash::default() })),
    )?;
    store(vm, copy, hash)
}

fn store(vm: &mut Vm, hash: Value, source: Value) -> Result<Value> {
    let descriptor = descriptor(vm, hash);
    if descriptor.is_none() && as_hash(vm, hash).is_some_and(|map| map.assigned) {
        return Err(vm.immutable(hash));
    }
    let mut new_entries = entries_in(vm, source)?;
    // The source may be this very hash, so it is read before it is emptied.
    for Entry { value, .. } in &mut new_entries {
        *value = match descriptor {
            Some(descriptor) => contain(vm, descriptor, *value)?,
            None => vm.fetch(*value)?,
        };
    }
    if let Some(hash) = hash_mut(vm, hash) {
        hash.entries.clear();
        hash.assigned = true;
    }
    for Entry { key, value } in new_entries {
        insert(vm, hash, key, value)?;
    }
    Ok(hash)
}

/// Reads a list of pairs, hashes, and keys that are followed by their values.
fn entries_in(vm: &mut Vm, source: Value) -> Result<Vec<Entry>> {
    let (mut found, mut items) = (Vec::new(), consume(vm, source)?.into_iter());
    while let Some(key) = items.next() {
        match *vm.payload(key) {
            Payload::Pair { key, value } => found.push(Entry { key, value }),
            Payload::Hash(_) if !key.is_container() => found.extend(entries(vm, key)?),
            _ => match items.next() {
                Some(value) => found.push(Entry { key, value }),
                None => return Err(odd_number(vm, 2 * found.len() + 1, key)),
            },
        }
    }
    Ok(found)
}

fn odd_number(vm: &mut Vm, count: usize, last: Value) -> Unwind {
    let shown = vm.show(last);
    let detail = match count {
        1 => format!("Only saw: {shown}"),
        _ => format!("Found {count} (implicit) elements:\nLast element seen: {shown}"),
    };
    let message = format!("Odd number of elements found where hash initializer expected:\n{detail}");
    vm.throw("X::Hash::Store::OddNumber", message, &[("found", Value::count(count)), ("last", last)])
}
