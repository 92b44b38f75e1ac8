//! `Str`, and the string side of `Cool`: <https://docs.raku.org/type/Str>

use super::arithmetic::{negation_of, no_identity, order_value};
use super::{numerals, unary};
use crate::heap::{Payload, SHARED_FROM, Value};
use crate::number::Rounding;
use crate::text::{self, Graphemes};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use metamodel::ty;

/// Routines, and methods of anything that can be a string.
pub(super) const FUNCTIONS: &[Builtin] = &[
    unary("chars", chars).on_type(),
    unary("uc", |vm, args| edit(vm, args, str::to_uppercase)).on_type(),
    unary("lc", |vm, args| edit(vm, args, str::to_lowercase)).on_type(),
    unary("fc", |vm, args| edit(vm, args, text::fold_case)).on_type(),
    unary("tc", |vm, args| edit(vm, args, text::title_case)).on_type(),
    unary("tclc", |vm, args| edit(vm, args, |text| text::title_case(&text.to_lowercase()))).on_type(),
    unary("flip", |vm, args| edit(vm, args, text::flip)).on_type(),
    unary("chomp", |vm, args| edit(vm, args, |text| text::chomp(text).into())),
    unary("trim", |vm, args| edit(vm, args, |text| text.trim().into())),
    unary("trim-leading", |vm, args| edit(vm, args, |text| text.trim_start().into())),
    unary("trim-trailing", |vm, args| edit(vm, args, |text| text.trim_end().into())),
    unary("ord", |vm, args| Ok(subject(vm, args)?.chars().next().map_or(Value::NIL, code_point))),
    unary("ords", ords),
    unary("chr", chr),
    Builtin::new("words", 1..=2, |vm, args| {
        let text = subject(vm, args)?;
        pieces(vm, &mut text.split_whitespace(), vm.optional_arg(args, 1))
    }),
    Builtin::new("lines", 1..=2, lines).named(&["chomp"]),
];

pub(super) const METHODS: &[Builtin] = &[
    unary("Str", |vm, args| Ok(vm.arg(args, 0))),
    unary("Stringy", |vm, args| Ok(vm.arg(args, 0))),
    unary("gist", |vm, args| Ok(vm.arg(args, 0))),
    unary("raku", |vm, args| {
        let text = subject(vm, args)?;
        vm.reserve(text.len() + "\\x[1F]".len() * text.bytes().filter(|&byte| byte < b' ').count())?;
        let quoted = text::quote(&text);
        Ok(vm.new_str(&quoted))
    }),
    unary("Bool", |vm, args| Ok((!subject(vm, args)?.is_empty()).into())),
    unary("Numeric", numerals::numeric),
    unary("succ", |vm, args| edit(vm, args, text::successor)),
    unary("pred", predecessor),
    Builtin::new("ACCEPTS", 2..=2, |vm, args| {
        if vm.arg(args, 1).is_concrete() { compare(vm, args, Ordering::is_eq) } else { Ok(false.into()) }
    }),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("infix:<~>", 0..=Builtin::MANY, concatenate).stringifying(),
    Builtin::new("infix:<x>", 0..=2, repeat),
    Builtin::new("infix:<eq>", 0..=2, |vm, args| compare(vm, args, Ordering::is_eq)).stringifying(),
    Builtin::new("infix:<lt>", 0..=2, |vm, args| compare(vm, args, Ordering::is_lt)),
    Builtin::new("infix:<le>", 0..=2, |vm, args| compare(vm, args, Ordering::is_le)),
    Builtin::new("infix:<gt>", 0..=2, |vm, args| compare(vm, args, Ordering::is_gt)),
    Builtin::new("infix:<ge>", 0..=2, |vm, args| compare(vm, args, Ordering::is_ge)),
    Builtin::new("infix:<ne>", 0..=2, unequal).raw(),
    Builtin::new("infix:<leg>", 2..=2, |vm, args| order(vm, args).and_then(|order| order_value(vm, order))),
    unary("prefix:<~>", concatenate).stringifying(),
    Builtin::new("__split", 3..=3, split),
    unary("__remember-match", |vm, args| vm.remember_match(vm.arg(args, 0))).raw(),
    Builtin::new("__chunks", 3..=3, chunks),
    unary("__parse-number", numerals::number_or_nil),
];

/// A value in string context. A string's own text is used, whatever its class makes of `.Str`.
pub(super) fn stringy(vm: &mut Vm, value: Value) -> Result<Rc<str>> {
    let text = match vm.as_text(value) {
        Some(text) => text,
        None if matches!(vm.decont(value), Value::Object(_)) && vm.can(value, "Stringy")? => {
            let text = vm.call_method(value, "Stringy", &[])?;
            vm.text(text)?
        }
        None => vm.text(value)?,
    };
    vm.reserve(text.len())?;
    Ok(text)
}

/// The invocant or first argument, as text.
pub(super) fn subject(vm: &mut Vm, args: Args) -> Result<Rc<str>> {
    stringy(vm, vm.raw_arg(args, 0))
}

/// The same, for work that goes by position and need not read all of it.
pub(super) fn positioned(vm: &mut Vm, args: Args) -> Result<Rc<Graphemes<Rc<str>>>> {
    let text = vm.as_text(vm.arg(args, 0)).map_or_else(|| subject(vm, args), Ok)?;
    Ok(vm.graphemes(text))
}

fn chars(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(Value::count(match vm.payload(vm.arg(args, 0)) {
        Payload::Str(short) if short.len() < SHARED_FROM => text::count(short),
        _ => positioned(vm, args)?.len(),
    }))
}

/// The result is of the same class as a subject that is a subclass or mixin of `Str`.
fn edit(vm: &mut Vm, args: Args, change: fn(&str) -> String) -> Result<Value> {
    let changed = change(&subject(vm, args)?);
    let (original, changed) = (vm.arg(args, 0), vm.new_str(&changed));
    let class = vm.class_of(original);
    let is_own_string = matches!(vm.payload(original), Payload::Boxed(Value::Str(_)))
        && vm.as_number(original).is_none()
        && vm.enum_key(original).is_none();
    if is_own_string {
        vm.create_with(class, Payload::Boxed(changed)).map(Value::Object)
    } else {
        Ok(changed)
    }
}

fn predecessor(vm: &mut Vm, args: Args) -> Result<Value> {
    if let Some(previous) = text::predecessor(&subject(vm, args)?) {
        return Ok(vm.new_str(&previous));
    }
    let error = vm.die("Decrement out of range");
    vm.fail(error)
}

fn code_point(character: char) -> Value {
    Value::Int(u32::from(character).into())
}

fn ords(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = subject(vm, args)?;
    vm.reserve(text.len().saturating_mul(size_of::<Value>()))?;
    Ok(vm.new_list_of(ty::SEQ, text.chars().map(code_point).collect()))
}

fn chr(vm: &mut Vm, args: Args) -> Result<Value> {
    let code = vm.int(vm.arg(args, 0))?;
    match u32::try_from(code).ok().and_then(char::from_u32) {
        Some(character) => Ok(vm.new_str(character.encode_utf8(&mut [0; 4]))),
        None => Err(vm.die(format!("Codepoint {code} (0x{code:X}) is out of bounds in 'chr'"))),
    }
}

/// A count for which `*` and `Inf` mean no limit, and less than zero means zero.
pub(super) fn limit(vm: &mut Vm, value: Option<Value>) -> Result<usize> {
    match value.filter(|&value| vm.class_of(value) != ty::WHATEVER) {
        Some(value) => Ok(vm.number(value)?.to_f64() as usize),
        None => Ok(usize::MAX),
    }
}

/// A `Seq` of strings.
pub(super) fn pieces(
    vm: &mut Vm,
    texts: &mut dyn Iterator<Item = &str>,
    most: Option<Value>,
) -> Result<Value> {
    let mut items = Vec::new();
    for text in texts.take(limit(vm, most)?) {
        vm.check_growth(items.len())?;
        items.push(vm.new_str(text));
    }
    Ok(vm.new_list_of(ty::SEQ, items))
}

fn lines(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, chomp) = (subject(vm, args)?, vm.flag(args, "chomp", true)?);
    let mut lines = text::lines(&text).map(|line| if chomp { text::chomp(line) } else { line });
    pieces(vm, &mut lines, vm.optional_arg(args, 1))
}

/// Takes the text, the size of a chunk, and how many to give.
fn chunks(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, size) = (subject(vm, args)?, limit(vm, vm.optional_arg(args, 1))?.max(1));
    let text = Graphemes::new(text);
    let mut chunks = (0..text.len()).step_by(size).map(|from| text.slice(from, from.saturating_add(size)));
    pieces(vm, &mut chunks, vm.optional_arg(args, 2))
}

fn concatenate(vm: &mut Vm, args: Args) -> Result<Value> {
    if args.count == 2
        && vm.as_list(vm.arg(args, 0)).is_some()
        && let Some(joined) = super::arithmetic::by_library(vm, args, "~")?
    {
        return Ok(joined);
    }
    let first = Some(vm.arg(args, 0)).filter(|first| matches!(first, Value::Str(_)));
    let mut joined = String::new();
    for index in u32::from(first.is_some())..args.count {
        let part = stringy(vm, vm.raw_arg(args, index))?;
        vm.reserve(joined.len() + part.len())?;
        joined.push_str(&part);
    }
    match first {
        Some(first) => vm.joined_str(first, &joined),
        None => Ok(vm.new_str(&joined)),
    }
}

/// Takes the text, a separator, and the most pieces to give.
fn split(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, separator) = (Graphemes::new(subject(vm, args)?), stringy(vm, vm.arg(args, 1))?);
    let (mut left, mut from, mut next) = (limit(vm, vm.optional_arg(args, 2))?, Some(0), 0);
    let mut parts = core::iter::from_fn(|| {
        left = left.checked_sub(1)?;
        let (start, found) = (from?, text.find(&separator, next).filter(|_| left > 0));
        from = found.map(|(_, end)| end);
        next = from.unwrap_or(0) + usize::from(separator.is_empty());
        Some(text.slice(start, found.map_or(usize::MAX, |(end, _)| end)))
    });
    pieces(vm, &mut parts, None)
}

fn repeat(vm: &mut Vm, args: Args) -> Result<Value> {
    if args.count < 2 {
        return if args.count == 1 { concatenate(vm, args) } else { no_identity(vm, "x") };
    }
    let count = Some(vm.arg(args, 1))
        .filter(|&it| vm.as_number(it).is_some())
        .map_or_else(|| vm.call_method(vm.arg(args, 1), "Int", &[]), Ok)?;
    let (text, count) = (subject(vm, args)?, vm.number(count)?);
    let Ok(count) = count.round(Rounding::Truncate) else { return Err(vm.not_supported("endless strings")) };
    let count = if text.is_empty() { 0 } else { count.to_f64() as usize };
    vm.reserve(text.len().saturating_mul(count))?;
    Ok(vm.new_str(&text.repeat(count)))
}

fn order(vm: &mut Vm, args: Args) -> Result<Ordering> {
    let operands = [vm.arg(args, 0), vm.arg(args, 1)];
    if operands.iter().all(|&it| vm.as_text(it).is_none() && it.as_object().is_some())
        && let Some(Value::Type(blob)) = vm.loaded_from_setting("Blob")
        && vm.is_type(operands[0], blob)?
        && vm.is_type(operands[1], blob)?
    {
        let Value::Int(sign) = vm.call_setting("__buffer-order", &operands)? else {
            return Ok(Ordering::Equal);
        };
        return Ok(sign.cmp(&0));
    }
    Ok(subject(vm, args)?.cmp(&stringy(vm, vm.arg(args, 1))?))
}

fn compare(vm: &mut Vm, args: Args, test: fn(Ordering) -> bool) -> Result<Value> {
    Ok((args.count < 2 || test(order(vm, args)?)).into())
}

fn unequal(vm: &mut Vm, args: Args) -> Result<Value> {
    match (vm.arg(args, 0), vm.arg(args, 1)) {
        (Value::Str(_), Value::Str(_)) => compare(vm, args, Ordering::is_ne),
        _ => negation_of(vm, args, "infix:<eq>"),
    }
}
