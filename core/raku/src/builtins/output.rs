//! `say` and its kin.

use crate::heap::Value;
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::string::String;

pub(super) const METHODS: &[Builtin] = &[
    Builtin::new("say", 1..=1, say).on_type().raw().eager(),
    Builtin::new("put", 1..=1, put).on_type().eager(),
    Builtin::new("print", 1..=1, print).on_type().eager(),
    Builtin::new("note", 1..=1, note).on_type().raw().eager(),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("say", 0..=Builtin::MANY, say).raw().eager(),
    Builtin::new("put", 0..=Builtin::MANY, put).eager(),
    Builtin::new("print", 0..=Builtin::MANY, print).eager(),
    Builtin::new("note", 0..=Builtin::MANY, note).raw().eager(),
    Builtin::new("__write", 2..=2, write_to_host),
];

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Error,
}

fn say(vm: &mut Vm, args: Args) -> Result<Value> {
    let line = joined(vm, args, Vm::gist)? + "\n";
    write(vm, Stream::Output, &line)
}

fn put(vm: &mut Vm, args: Args) -> Result<Value> {
    let line = joined(vm, args, Vm::text)? + "\n";
    write(vm, Stream::Output, &line)
}

fn print(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = joined(vm, args, Vm::text)?;
    write(vm, Stream::Output, &text)
}

fn note(vm: &mut Vm, args: Args) -> Result<Value> {
    let line = if args.count == 0 { "Noted".into() } else { joined(vm, args, Vm::gist)? } + "\n";
    write(vm, Stream::Error, &line)
}

fn joined<'h>(
    vm: &mut Vm<'h>,
    args: Args,
    show: fn(&mut Vm<'h>, Value) -> Result<alloc::rc::Rc<str>>,
) -> Result<String> {
    let mut text = String::new();
    for value in vm.args_from(args, 0) {
        let part = show(vm, value)?;
        vm.reserve(text.len() + part.len())?;
        text.push_str(&part);
    }
    Ok(text)
}

/// Goes through the program's own `$*OUT` or `$*ERR`, if it has declared one.
fn write(vm: &mut Vm, stream: Stream, text: &str) -> Result<Value> {
    let name = vm.symbols.find(if let Stream::Output = stream { "$*OUT" } else { "$*ERR" });
    match (name.and_then(|name| vm.find_dynamic(name, 0)), stream) {
        (Some(handle), _) => {
            let text = vm.new_str(text);
            vm.call_method(handle, "print", &[text])?;
        }
        (None, Stream::Output) => vm.print(text)?,
        (None, Stream::Error) => vm.print_error(text)?,
    }
    Ok(true.into())
}

/// Takes the text, and whether it is for standard error.
fn write_to_host(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = vm.text(vm.arg(args, 0))?;
    if vm.truth(vm.arg(args, 1))? {
        vm.print_error(&text)?
    } else {
        vm.print(&text)?
    }
    Ok(true.into())
}
