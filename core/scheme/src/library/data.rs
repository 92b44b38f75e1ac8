//! Pairs, vectors, strings, characters and symbols.

use super::{Primitive, compute};
use crate::value::{FALSE, Object, Value};
use crate::vm::{Result, Vm};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

pub(super) const PRIMITIVES: &[Primitive] = &[
    compute("eq?", 2, 2, |_, args| Ok((args[0] == args[1]).into())),
    compute("eqv?", 2, 2, |vm, args| vm.same(args[0], args[1], false).map(Value::from)),
    compute("equal?", 2, 2, |vm, args| vm.same(args[0], args[1], true).map(Value::from)),
    compute("%hash", 2, 2, super::hashing::hash),
    compute("not", 1, 1, |_, args| Ok((args[0] == FALSE).into())),
    compute("%is?", 2, 2, |vm, args| vm.is_a(args[0], vm.class(args[1])?).map(Value::from)),
    compute("null?", 1, 1, |_, args| Ok((args[0] == Value::Null).into())),
    compute("pair?", 1, 1, |vm, args| Ok(matches!(vm.object(args[0]), Object::Pair(..)).into())),
    compute("list?", 1, 1, |vm, args| Ok(vm.proper_items(args[0])?.is_some().into())),
    compute("cons", 2, 2, |vm, args| Ok(vm.cons(args[0], args[1]))),
    compute("car", 1, 1, |vm, args| Ok(vm.pair(args[0])?.0)),
    compute("cdr", 1, 1, |vm, args| Ok(vm.pair(args[0])?.1)),
    compute("set-car!", 2, 2, |vm, args| set_pair(vm, args[0], args[1], vm.pair(args[0])?.1)),
    compute("set-cdr!", 2, 2, |vm, args| set_pair(vm, args[0], vm.pair(args[0])?.0, args[1])),
    compute("list", 0, u8::MAX, |vm, args| vm.new_list(args)),
    compute("cons*", 1, u8::MAX, |vm, args| vm.prepend(&args[..args.len() - 1], args[args.len() - 1])),
    compute("length", 1, 1, |vm, args| Ok(vm.items(args[0])?.len().into())),
    compute("reverse", 1, 1, |vm, args| {
        let mut items = vm.items(args[0])?;
        items.reverse();
        vm.new_list(&items)
    }),
    compute("append", 0, u8::MAX, |vm, args| {
        let Some((&last, lists)) = args.split_last() else { return Ok(Value::Null) };
        lists.iter().try_rfold(last, |rest, &list| vm.items(list).and_then(|items| vm.prepend(&items, rest)))
    }),
    compute("vector", 0, u8::MAX, |vm, args| Ok(vm.allocate(Object::Vector(args.to_vec())))),
    compute("make-vector", 1, 2, |vm, args| {
        let Value::Int(length @ 0..) = args[0] else { return vm.expected("a length", args[0]) };
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        vm.reserve(length.saturating_mul(size_of::<Value>()))?;
        Ok(vm.allocate(Object::Vector(vec![args.get(1).copied().unwrap_or(Value::Unspecified); length])))
    }),
    compute("vector-length", 1, 1, |vm, args| Ok(vm.vector(args[0])?.len().into())),
    compute("vector-ref", 2, 2, |vm, args| {
        let items = vm.vector(args[0])?;
        Ok(items[vm.index(args[1], items.len())?])
    }),
    compute("vector-set!", 3, 3, |vm, args| {
        let index = vm.index(args[1], vm.vector(args[0])?.len())?;
        vm.cells(args[0])[index] = args[2];
        Ok(Value::Unspecified)
    }),
    compute("vector->list", 1, 1, |vm, args| {
        let items = vm.vector(args[0])?.to_vec();
        vm.new_list(&items)
    }),
    compute("string-append", 0, u8::MAX, |vm, args| {
        let length =
            args.iter().try_fold(0, |sum: usize, &arg| vm.text(arg).map(|it| sum.saturating_add(it.len())));
        vm.reserve(length?)?;
        let text = args.iter().map(|&arg| vm.text(arg)).collect::<Result<String>>()?;
        Ok(vm.new_text(text))
    }),
    compute("string-length", 1, 1, |vm, args| Ok(read(vm, args[0])?.chars().count().into())),
    compute("substring", 3, 3, |vm, args| {
        let length = read(vm, args[0])?.chars().count();
        let end = vm.index(args[2], length + 1)?;
        let start = vm.index(args[1], end + 1)?;
        vm.checked_text(vm.text(args[0])?.chars().take(end).skip(start).collect())
    }),
    compute("string->list", 1, 1, |vm, args| {
        vm.reserve(vm.text(args[0])?.len().saturating_mul(size_of::<Value>()))?;
        let letters: Vec<Value> = vm.text(args[0])?.chars().map(Value::Char).collect();
        vm.new_list(&letters)
    }),
    compute("string", 0, u8::MAX, |vm, args| {
        vm.checked_text(args.iter().map(|&arg| letter(vm, arg)).collect::<Result<String>>()?)
    }),
    compute("string-upcase", 1, 1, |vm, args| vm.checked_text(vm.text(args[0])?.to_uppercase())),
    compute("string-downcase", 1, 1, |vm, args| vm.checked_text(vm.text(args[0])?.to_lowercase())),
    compute("%compare-strings", 2, 2, |vm, args| {
        read(vm, args[0])?;
        Ok(Value::Int(vm.text(args[0])?.cmp(vm.text(args[1])?) as i64))
    }),
    compute("string->symbol", 1, 1, |vm, args| {
        let name = String::from(vm.text(args[0])?);
        vm.reserve(name.len())?;
        Ok(Value::Symbol(vm.intern(&name)))
    }),
    compute("symbol->string", 1, 1, |vm, args| vm.checked_text(vm.name(vm.symbol(args[0])?).into())),
    compute("char->integer", 1, 1, |vm, args| Ok(Value::Int(letter(vm, args[0])? as i64))),
    compute("integer->char", 1, 1, |vm, args| match char::from_u32(vm.index(args[0], 0x11_0000)? as u32) {
        Some(letter) => Ok(Value::Char(letter)),
        None => vm.expected("a Unicode scalar value", args[0]),
    }),
];

fn set_pair(vm: &mut Vm, pair: Value, first: Value, rest: Value) -> Result {
    if let Value::Object(pair) = pair {
        vm.heap[pair] = Object::Pair(first, rest);
    }
    Ok(Value::Unspecified)
}

/// A string that is about to be gone through.
fn read<'vm>(vm: &'vm mut Vm, value: Value) -> Result<&'vm str> {
    vm.session.spend(vm.text(value)?.len() / session::BYTES_PER_FUEL)?;
    vm.text(value)
}

fn letter(vm: &Vm, value: Value) -> Result<char> {
    if let Value::Char(letter) = value { Ok(letter) } else { vm.expected("a character", value) }
}
