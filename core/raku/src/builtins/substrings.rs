//! Taking and finding parts of a string by position.

use super::strings::{positioned, stringy};
use crate::heap::{Payload, Value};
use crate::text::{self, Graphemes};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use metamodel::ty;

/// How many positions a native integer can tell apart.
const POSITIONS: f64 = i64::MAX as f64;
const CASELESS: &[&str] = &["i", "ignorecase", "m", "ignoremark"];

/// Routines, and methods of anything that can be a string.
pub(super) const FUNCTIONS: &[Builtin] = &[
    Builtin::new("substr", 1..=3, substr),
    Builtin::new("index", 2..=3, index).named(CASELESS),
    Builtin::new("rindex", 2..=3, rindex),
];

pub(super) const METHODS: &[Builtin] = &[
    Builtin::new("contains", 2..=3, contains).named(CASELESS),
    Builtin::new("starts-with", 2..=2, |vm, args| occurs_at(vm, args, Some(0))).named(CASELESS),
    Builtin::new("ends-with", 2..=2, |vm, args| occurs_at(vm, args, None)).named(CASELESS),
    Builtin::new("substr-eq", 2..=3, |vm, args| {
        let length = positioned(vm, args)?.len();
        let at = position(vm, vm.optional_arg(args, 2), length, 0.0)?;
        if !(0.0..POSITIONS).contains(&at) {
            return out_of_range(vm, "Position in calling 'substr-eq'", at, &format!("0..{length}"));
        }
        occurs_at(vm, args, Some(at as usize))
    })
    .named(CASELESS),
];

/// A position as a float, which holds `Inf` too. Code, such as `*-1`, is given the length.
fn position(vm: &mut Vm, value: Option<Value>, length: usize, default: f64) -> Result<f64> {
    let value = match value.filter(|&value| vm.class_of(value) != ty::WHATEVER) {
        Some(code) if vm.as_code(code).is_some() => vm.call(code, &[Value::count(length)])?,
        Some(value) => value,
        None => return Ok(default),
    };
    Ok(libm::trunc(vm.number(value)?.to_f64()))
}

fn out_of_range(vm: &mut Vm, what: &str, got: f64, range: &str) -> Result<Value> {
    let message = format!("{what} out of range. Is: {got}, should be in {range}");
    let attributes = [
        ("what", vm.new_str(what)),
        ("got", Value::Int(got as i64)),
        ("range", vm.new_str(range.split(';').next().unwrap_or(range))),
    ];
    let error = vm.throw("X::OutOfRange", message, &attributes);
    vm.fail(error)
}

fn substr(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = positioned(vm, args)?;
    let length = text.len();
    let (from, count) = if let Payload::Range(range) = vm.payload(vm.arg(args, 1)) {
        let range = **range;
        let from = position(vm, Some(range.min), length, 0.0)? + f64::from(range.excludes_min);
        let to = position(vm, Some(range.max), length, f64::INFINITY)? + f64::from(!range.excludes_max);
        (from, (to - from).max(0.0))
    } else {
        let from = position(vm, vm.optional_arg(args, 1), length, 0.0)?;
        let rest = length.saturating_sub(from as usize);
        (from, position(vm, vm.optional_arg(args, 2), rest, f64::INFINITY)?)
    };
    if !(0.0..=length as f64).contains(&from) {
        let comment = format!(
            "use *{}{} if you want to index relative to the end",
            if from < 0.0 { "" } else { "-" },
            from
        );
        return out_of_range(vm, "Start argument to substr", from, &format!("0..{length}; {comment}"));
    }
    if count < 0.0 {
        return out_of_range(vm, "Number of characters argument to substr", count, "0..^Inf");
    }
    Ok(vm.new_str(text.slice(from as usize, (from + count) as usize)))
}

/// The subject and the needle, in one case if `:i` was passed.
fn haystack_and_needle(vm: &mut Vm, args: Args) -> Result<(Rc<str>, Rc<str>)> {
    let needle = vm.arg(args, 1);
    if vm.as_code(needle).is_some() || vm.as_list(needle).is_some() {
        return Err(vm.not_supported(&format!("searching a string for a {}", vm.type_name(needle))));
    }
    if !needle.is_concrete() {
        let message = format!("Cannot search a string for the type object {}", vm.type_name(needle));
        return Err(vm.throw("X::Multi::NoMatch", message, &[]));
    }
    let (mut haystack, mut needle) = (positioned(vm, args)?.text().clone(), stringy(vm, needle)?);
    if vm.flag(args, "m", false)? || vm.flag(args, "ignoremark", false)? {
        for text in [&mut haystack, &mut needle] {
            let marked = vm.shared_str(text.clone());
            let bare = vm.call_setting("__without-marks", &[marked])?;
            *text = vm.text(bare)?;
        }
    }
    if !vm.flag(args, "i", false)? && !vm.flag(args, "ignorecase", false)? {
        return Ok((haystack, needle));
    }
    // One character for each, so that positions stay as they were.
    let fold =
        |text: &str| text.chars().filter_map(|next| next.to_lowercase().next()).collect::<String>().into();
    Ok((fold(&haystack), fold(&needle)))
}

fn search(vm: &mut Vm, args: Args, name: &str, backward: bool) -> Result<Value> {
    let (haystack, needle) = haystack_and_needle(vm, args)?;
    let haystack = vm.graphemes(haystack);
    let length = haystack.len();
    let from = position(vm, vm.optional_arg(args, 2), length, if backward { length as f64 } else { 0.0 })?;
    if !(0.0..POSITIONS).contains(&from) {
        return out_of_range(vm, &format!("Position in calling '{name}'"), from, &format!("0..{length}"));
    }
    let found =
        if backward { Graphemes::find_last } else { Graphemes::find }(&haystack, &needle, from as usize);
    vm.spend(found.map_or(length, |(start, _)| start.abs_diff(from as usize)) / session::BYTES_PER_FUEL)?;
    Ok(found.map_or(Value::NIL, |(start, _)| Value::count(start)))
}

fn index(vm: &mut Vm, args: Args) -> Result<Value> {
    search(vm, args, "index", false)
}

fn rindex(vm: &mut Vm, args: Args) -> Result<Value> {
    search(vm, args, "rindex", true)
}

fn contains(vm: &mut Vm, args: Args) -> Result<Value> {
    if vm.is_type(vm.arg(args, 1), ty::REGEX)? {
        let from = vm.optional_arg(args, 2).unwrap_or(Value::Int(0));
        let found = vm.call_setting("__first-match", &[vm.arg(args, 0), vm.arg(args, 1), from])?;
        return Ok(found.is_concrete().into());
    }
    Ok(match search(vm, args, "contains", false)? {
        Value::Int(_) => true.into(),
        Value::NIL => false.into(),
        failure => failure,
    })
}

/// Without a position, at the end.
fn occurs_at(vm: &mut Vm, args: Args, at: Option<usize>) -> Result<Value> {
    let (haystack, needle) = haystack_and_needle(vm, args)?;
    let haystack = vm.graphemes(haystack);
    let at = at.or_else(|| haystack.len().checked_sub(text::count(&needle)));
    Ok(at.and_then(|at| haystack.match_at(&needle, at)).is_some().into())
}
