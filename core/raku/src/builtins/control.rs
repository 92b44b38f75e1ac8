//! Built-ins that move control: throwing, redispatch, indirect calls and `EVAL`.

use crate::compile;
use crate::heap::Payload;
use crate::heap::Value;
use crate::vm::{Args, Builtin, Found, Link, Result, Signal, Vm};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use metamodel::ty;

const MANY: u32 = Builtin::MANY;

const fn passing_on(name: &'static str, leading: u32, run: fn(&mut Vm, Args) -> Result<()>) -> Builtin {
    Builtin::control(name, leading..=MANY, run).raw().any_named()
}

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__note-delegation", 4..=4, |vm, args| vm.note_delegation(args)).raw(),
    Builtin::new("__junction-verdict", 3..=3, |vm, args| vm.junction_verdict(args)).raw(),
    Builtin::new("die", 0..=MANY, |vm, args| {
        exception(vm, args, "Died").and_then(|it| Err(vm.throw_object(it)))
    })
    .raw(),
    Builtin::new("__exception", 0..=MANY, |vm, args| exception(vm, args, "Failed")).raw(),
    Builtin::new("__failure", 1..=1, failure).raw(),
    Builtin::new("warn", 0..=MANY, warn),
    Builtin::new("exit", 0..=1, exit),
    Builtin::new("__current-line", 0..=0, |vm, _| {
        Ok(Value::count(vm.session.files.locate(vm.current_span().unwrap_or_default()).1))
    }),
    Builtin::new("__not-supported", 1..=1, |vm, args| {
        vm.text(vm.arg(args, 0)).and_then(|what| Err(vm.not_supported(&what)))
    }),
    Builtin::control("callsame", 0..=0, |vm, args| vm.call_next(args, "callsame")),
    Builtin::control("__nextsame", 0..=0, |vm, args| vm.call_next(args, "nextsame")),
    Builtin::control("__nextwith", 0..=Builtin::MANY, |vm, args| vm.call_next(args, "nextwith"))
        .raw()
        .any_named(),
    passing_on("callwith", 0, |vm, args| vm.call_next(args, "callwith")),
    passing_on("samewith", 0, |vm, args| vm.call_again(args)),
    Builtin::new("nextcallee", 0..=0, |vm, _| Ok(vm.take_next_callee()?.map_or(Value::NIL, Value::Object))),
    Builtin::new("lastcall", 0..=0, |vm, _| vm.stop_deferring().map(|()| true.into())),
    passing_on("__call-named", 2, |vm, args| call_named(vm, args, false)),
    passing_on("__call-maybe", 2, |vm, args| call_named(vm, args, true)),
    passing_on("__call-found", 3, |vm, args| {
        let (name, args) = vm.remove_arg(args, 1);
        let (method, args) = vm.remove_arg(args, 1);
        let name = vm.symbol_of(name)?;
        vm.invoke_found(vm.as_code(method).map_or(Found::Computed(method), Found::Method), name, args)
    }),
    Builtin::new("__revision", 0..=0, |vm, _| Ok(Value::Int(vm.caller_revision() as i64 + 1))),
    Builtin::new("__locate", 1..=1, |vm, args| {
        let start = vm.int(vm.arg(args, 0))? as u32;
        let (file, line) = vm.session.files.locate(session::Span { start, end: start });
        let file = vm.shared_str(file.clone());
        Ok(vm.new_list([file, Value::count(line)].into()))
    }),
    passing_on("__call-qualified", 4, call_qualified),
    passing_on("__call-private", 3, call_private),
    Builtin::control("__eval", 2..=2, eval).named(&["lang", "check", "filename", "context"]),
    Builtin::new("__indirect", 3..=3, indirect),
    Builtin::new("__qualified", 2..=2, qualified),
    Builtin::new("__qualified-or-any", 2..=2, |vm, args| {
        let name = vm.text(vm.arg(args, 1))?;
        Ok(look_up(vm, vm.arg(args, 0), &name)?.unwrap_or(Value::ANY))
    }),
];

pub(super) const EXCEPTION_METHODS: &[Builtin] = &[
    Builtin::new("throw", 1..=1, |vm, args| Err(vm.throw_object(vm.arg(args, 0)))),
    Builtin::new("rethrow", 1..=1, |vm, args| Err(vm.throw_object(vm.arg(args, 0)))),
    Builtin::new("resume", 1..=1, |_, _| Err(Box::new(Signal::Resume))),
];

fn joined_text(vm: &mut Vm, args: Args, default: &str) -> Result<String> {
    let mut text = String::from(if args.count == 0 { default } else { "" });
    for part in vm.flatten(&vm.args_from(args, 0))? {
        text += &vm.text(part)?;
        vm.reserve(text.len())?;
    }
    Ok(text)
}

/// The exception that `die` or `fail` makes of its arguments.
fn exception(vm: &mut Vm, args: Args, default: &str) -> Result<Value> {
    let first = vm.fetch(vm.raw_arg(args, 0))?;
    let payload = match (args.count, first.is_concrete()) {
        (1, true) if vm.is_type(first, ty::EXCEPTION)? => return Ok(first),
        (1, true) if vm.class_of(first) == ty::FAILURE => return vm.call_method(first, "exception", &[]),
        (1, true) => first,
        (2.., _) => {
            let text = joined_text(vm, args, default)?;
            let parts = [vm.new_list(vm.args_from(args, 0)), vm.new_str(&text)];
            vm.call_setting("__joined-payload", &parts)?
        }
        (1, false) if vm.is_type(first, ty::EXCEPTION)? => {
            vm.new_str(&format!("{default} with undefined {}", vm.type_name(first)))
        }
        _ => joined_text(vm, args, default).map(|text| vm.new_str(&text))?,
    };
    let class = vm.setting_type("X::AdHoc")?;
    let exception = vm.create(class)?;
    vm.initialize_attribute(exception, "payload", payload);
    Ok(exception)
}

fn failure(vm: &mut Vm, args: Args) -> Result<Value> {
    let unwind = vm.throw_object(vm.arg(args, 0));
    vm.fail(unwind)
}

fn warn(vm: &mut Vm, args: Args) -> Result<Value> {
    let message = joined_text(vm, args, "Warning: something's wrong")?;
    vm.warn(&message)?;
    Ok(Value::Int(0))
}

fn exit(vm: &mut Vm, args: Args) -> Result<Value> {
    let status = vm.optional_arg(args, 0).map_or(Ok(0), |status| vm.int(status))?;
    Err(Box::new(Signal::Exit { status }))
}

/// The method's name follows the invocant. If `optional`, a missing method gives `Nil`.
fn call_named(vm: &mut Vm, args: Args, optional: bool) -> Result<()> {
    let (name, args) = vm.remove_arg(args, 1);
    let (name, mut invocant) = (vm.symbol_of(name)?, vm.fetch(vm.raw_arg(args, 0))?);
    if optional {
        if let Some(Found::Redirect(pun)) = vm.model.find_method(vm, invocant, name)? {
            invocant = pun;
        }
        if vm.model.find_method(vm, invocant, name)?.is_none() {
            return vm.answer(args, Value::NIL);
        }
    }
    vm.invoke_method(name, args)
}

/// After the invocant come the qualifier, the calling class or concretization, and the method's name.
fn call_qualified(vm: &mut Vm, args: Args) -> Result<()> {
    let (qualifier, args) = vm.remove_arg(args, 1);
    let (context, args) = vm.remove_arg(args, 1);
    let (name, args) = vm.remove_arg(args, 1);
    let name = vm.symbol_of(name)?;
    let method = vm.model.find_qualified_method(
        vm,
        vm.arg(args, 0),
        vm.class_of(context),
        vm.class_of(qualifier),
        name,
    )?;
    vm.invoke_found(Found::Method(method), name, args)
}

/// After the invocant come the class that has the method, and its name.
fn call_private(vm: &mut Vm, args: Args) -> Result<()> {
    let (owner, args) = vm.remove_arg(args, 1);
    let (name, args) = vm.remove_arg(args, 1);
    let name = vm.symbol_of(name)?;
    let method = vm.model.find_private_method(vm, vm.arg(args, 0), vm.class_of(owner), name)?;
    vm.invoke_code(method, args, Link::default())
}

fn eval(vm: &mut Vm, args: Args) -> Result<()> {
    if vm
        .named(args, "lang")
        .is_some_and(|language| !matches!(vm.as_text(language).as_deref(), Some("Raku" | "Perl6")))
    {
        return Err(vm.not_supported("EVAL of another language"));
    }
    if vm.named(args, "filename").or(vm.named(args, "context")).is_some() {
        return Err(vm.not_supported("EVAL with a file name or a context"));
    }
    let (context, source) = (vm.arg(args, 0), vm.text(vm.arg(args, 1))?);
    let code = vm.nested(|vm| compile::eval(vm, &source, context))?;
    if vm.flag(args, "check", false)? {
        return vm.answer(args, Value::NIL);
    }
    vm.stack.truncate(args.base as usize);
    let args = vm.push_args(&[]);
    vm.invoke_code(code, args, Link::default())
}

/// What a name, which may be qualified, means in `context` now.
pub(super) fn look_up(vm: &mut Vm, context: Value, name: &str) -> Result<Option<Value>> {
    let symbol = vm.intern(name);
    if name.get(1..2) == Some("*") {
        return Ok(vm.find_dynamic(symbol, 0));
    }
    let found = match compile::split_qualified(name) {
        _ if name == "GLOBAL" => {
            let package = vm.setting_type("__GLOBAL")?;
            vm.objects[package].stash = Some(vm.global);
            Some(package.into())
        }
        Some(("CORE" | "SETTING", last)) => return vm.setting_symbol(&last),
        Some(("GLOBAL", last)) => vm.hash_get(vm.global, &last),
        Some(("MY" | "LEXICAL", last)) => return vm.nested(|vm| look_up(vm, context, &last)),
        Some((path, last)) => {
            let stash =
                vm.nested(|vm| look_up(vm, context, path))?.map(|package| vm.stash(vm.class_of(package)));
            stash.and_then(|stash| vm.hash_get(stash, &last))
        }
        None => {
            let package = if let Payload::Context { scope, .. } = *vm.payload(context) {
                vm.program.scopes[scope].package
            } else {
                None
            };
            let is_implied = |vm: &Vm, it: &Value| {
                it.as_type().is_some_and(|it| {
                    vm.types[it].kind() == trace::TypeKind::Package && vm.types[it].is_builtin()
                })
            };
            // A module that was loaded later may have declared in full what was only implied.
            let lexical = vm.lookup_in(context, symbol);
            lexical
                .filter(|it| !is_implied(vm, it))
                .or_else(|| vm.hash_get(vm.objects[package?].stash?, name))
                .or_else(|| vm.hash_get(vm.global, name))
                .or(lexical)
        }
    };
    match (found, name) {
        (None, "True" | "False") => Ok(Some((name == "True").into())),
        (None, _) if !name.contains("__") => {
            vm.setting_symbol(name)?.map_or_else(|| vm.refuse_if_core(name).map(|()| None), |it| Ok(Some(it)))
        }
        _ => Ok(found),
    }
}

/// `::($name)`. Takes a context, what is written before the parentheses, and the name.
fn indirect(vm: &mut Vm, args: Args) -> Result<Value> {
    let (prefix, name) = (vm.text(vm.arg(args, 1))?, vm.text(vm.arg(args, 2))?);
    let is_package = prefix.ends_with(|last: char| last.is_alphanumeric());
    let name = format!("{prefix}{}{name}", if is_package { "::" } else { "" });
    if let Some(found) = look_up(vm, vm.arg(args, 0), &name)? {
        return Ok(found);
    }
    let attributes = [("symbol", vm.new_str(&name))];
    let error = vm.throw("X::NoSuchSymbol", format!("No such symbol '{name}'"), &attributes);
    vm.fail(error)
}

/// A qualified name that meant nothing yet at compile time.
fn qualified(vm: &mut Vm, args: Args) -> Result<Value> {
    let name = vm.text(vm.arg(args, 1))?;
    let (path, last) = compile::split_qualified(&name).unwrap_or_default();
    let sigil = if last.starts_with('&') { "" } else { "&" };
    if ["Rakudo", "RakuAST", "Metamodel"].contains(&path.split("::").next().unwrap_or(path))
        && look_up(vm, vm.arg(args, 0), &name)?.is_none()
    {
        return Err(vm.not_supported(&format!("'{name}'")));
    }
    look_up(vm, vm.arg(args, 0), &name)?
        .ok_or_else(|| vm.die(format!("Could not find symbol '{sigil}{last}' in '{path}'")))
}
