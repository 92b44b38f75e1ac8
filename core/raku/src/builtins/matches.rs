//! `Match`: <https://docs.raku.org/type/Match>

use super::{
    strings::{limit, positioned, stringy},
    unary,
};
use crate::heap::{Capture, Payload, Value};
use crate::regex::{Cursor, Found, State, folded};
use crate::text::{Graphemes, unicode::is_word};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::{boxed::Box, vec, vec::Vec};
use syntax::regex::{Folding, Key};
use trace::TypeId;

pub(super) const METHODS: &[Builtin] = &[
    unary("from", |vm, args| Ok(Value::count(own(vm, args)?.from))),
    unary("to", |vm, args| own(vm, args).map(|it| if it.is_match() { Value::count(it.to) } else { FAILED })),
    unary("pos", |vm, args| {
        own(vm, args).map(|it| if it.is_match() { Value::count(it.position) } else { FAILED })
    }),
    unary("orig", |vm, args| Ok(own(vm, args)?.original)),
    unary("made", |vm, args| Ok(own(vm, args)?.made)),
    unary("ast", |vm, args| Ok(own(vm, args)?.made)),
    unary("actions", |vm, args| Ok(own(vm, args)?.actions)),
    unary("Bool", |vm, args| Ok(own(vm, args)?.is_match().into())),
    unary("Str", |vm, args| {
        let (text, from, to) = own(vm, args).map(|it| (it.text.clone(), it.from, it.to))?;
        vm.reserve(to.saturating_sub(from))?;
        Ok(vm.shared_str(text.slice(from, to).into()))
    }),
    unary("Capture", |vm, args| parts(vm, vm.arg(args, 0))),
    Builtin::new("make", 2..=2, |vm, args| {
        let made = vm.raw_arg(args, 1);
        let made = if made.is_container() { vm.fetch(made).and_then(|it| vm.itemize(it))? } else { made };
        cursor_mut(vm, vm.arg(args, 0)).map(|it| it.made = made).map(|()| made)
    })
    .raw(),
    Builtin::new("AT-KEY", 2..=2, |vm, args| {
        let (name, parts) = (vm.symbol_of(vm.arg(args, 1))?, parts(vm, vm.arg(args, 0))?);
        let Payload::Capture(parts) = vm.payload(parts) else { return Ok(Value::NIL) };
        Ok(parts.named.iter().find(|(known, _)| *known == name).map_or(Value::NIL, |&(_, value)| value))
    }),
    unary("ws", white_space),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__new-cursor", 5..=5, new_cursor).raw(),
    Builtin::new("__cursor-to", 2..=2, cursor_to),
    Builtin::new("__match-text", 4..=4, match_text),
    Builtin::new("__set-captures", 2..=2, |vm, args| {
        let parts = vm.arg(args, 1);
        cursor_mut(vm, vm.arg(args, 0)).map(|it| it.parts = parts).map(|()| vm.arg(args, 0))
    }),
    unary("__innermost-match", innermost),
];

/// The position of a match that has failed.
const FAILED: Value = Value::Int(-3);

pub(super) fn cursor<'v>(vm: &'v Vm, value: Value) -> Result<&'v Cursor> {
    match vm.payload(value) {
        Payload::Match(cursor) => Ok(cursor),
        _ => Err(vm.not_supported("using as a match what no regex or grammar has made")),
    }
}

pub(super) fn cursor_mut<'v>(vm: &'v mut Vm, value: Value) -> Result<&'v mut Cursor> {
    cursor(vm, value)?;
    let object = vm.decont(value).as_object().unwrap_or(vm.global);
    let Payload::Match(cursor) = &mut vm.heap[object].payload else {
        unreachable!("it has just been seen to be one")
    };
    Ok(cursor)
}

fn own<'v>(vm: &'v Vm, args: Args) -> Result<&'v Cursor> {
    cursor(vm, vm.arg(args, 0))
}

pub(super) fn new_match(vm: &mut Vm, class: TypeId, cursor: Cursor) -> Result<Value> {
    vm.create_with(class, Payload::Match(Box::new(cursor))).map(Value::Object)
}

/// Takes the text, the grammar, where to start, the actions, and whether a match may start later too.
fn new_cursor(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, position) = (positioned(vm, args)?, limit(vm, vm.optional_arg(args, 2))?);
    let state = match vm.truth(vm.arg(args, 4))? {
        _ if position > text.len() => State::Failed,
        true => State::Scanning,
        false => State::Matched,
    };
    let cursor = Cursor { state, ..Cursor::new(text, vm.arg(args, 0), vm.arg(args, 3), position) };
    let found = new_match(vm, vm.class_of(vm.arg(args, 1)), cursor)?;
    // A grammar that is an instance passes its attributes on.
    if let (Value::Object(grammar), Value::Object(found)) = (vm.arg(args, 1), found) {
        vm.heap[found].slots = vm.heap[grammar].slots.clone();
    }
    Ok(found)
}

/// A match from where a cursor is up to `end`, or else a failed one.
fn advanced(vm: &mut Vm, args: Args, end: Option<usize>) -> Result<Value> {
    let (start, state) = (own(vm, args)?, if end.is_some() { State::Matched } else { State::Failed });
    let position = end.unwrap_or(start.position);
    let moved = Cursor { to: position, position, state, ..start.at(start.position) };
    new_match(vm, vm.class_of(vm.arg(args, 0)), moved)
}

/// Takes a cursor, where the match ends or else `Nil`.
fn cursor_to(vm: &mut Vm, args: Args) -> Result<Value> {
    let end =
        Some(vm.arg(args, 1)).filter(|end| end.is_concrete()).map(|end| limit(vm, Some(end))).transpose()?;
    advanced(vm, args, end)
}

/// Takes a cursor, a text, and whether to overlook case and marks.
fn match_text(vm: &mut Vm, args: Args) -> Result<Value> {
    let folding = Folding { case: vm.truth(vm.arg(args, 2))?, marks: vm.truth(vm.arg(args, 3))? };
    let (wanted, it) = (stringy(vm, vm.arg(args, 1))?, own(vm, args)?);
    let end = if folding == Folding::default() {
        it.text.match_at(&wanted, it.position)
    } else {
        let wanted = Graphemes::new(wanted);
        let same = |index| {
            it.text.get(it.position + index).map(|it| folded(it, folding))
                == wanted.get(index).map(|it| folded(it, folding))
        };
        (0..wanted.len()).all(same).then_some(it.position + wanted.len())
    };
    advanced(vm, args, end)
}

/// `<ws>`: any white space, which must be there between two words.
fn white_space(vm: &mut Vm, args: Args) -> Result<Value> {
    let it = own(vm, args)?;
    let is =
        |position, test: fn(char) -> bool| it.text.get(position).is_some_and(|next| next.starts_with(test));
    let is_within_word = is(it.position.wrapping_sub(1), is_word) && is(it.position, is_word);
    let end =
        (it.position..).find(|&position| !is(position, char::is_whitespace)).filter(|_| !is_within_word);
    advanced(vm, args, end)
}

/// The captures of a match, which are made when they are first asked for.
fn parts(vm: &mut Vm, found: Value) -> Result<Value> {
    let it = cursor(vm, found)?;
    if it.parts != Value::Absent {
        return Ok(it.parts);
    }
    let run = cursor_mut(vm, found)?.run.take();
    let parts = match run.as_ref().and_then(|run| run.open_captures().into_iter().next()) {
        Some((_, whole)) => captures(vm, found, &whole),
        None => Ok(vm.new_capture(Capture::default())),
    };
    let it = cursor_mut(vm, found)?;
    it.run = run;
    parts.inspect(|&parts| it.parts = parts)
}

/// What `$/` is for code inside a regex: the round bracket that it is in, or else the cursor itself.
fn innermost(vm: &mut Vm, args: Args) -> Result<Value> {
    let found = vm.arg(args, 0);
    let Some(run) = own(vm, args)?.run.as_ref().filter(|run| run.is_in_scope()).cloned() else {
        return Ok(found);
    };
    run.open_captures()
        .iter()
        .skip(1)
        .rfind(|(step, _)| run.opens_scope(*step))
        .map_or(Ok(found), |(_, inner)| captured(vm, found, inner))
}

fn captured(vm: &mut Vm, whole: Value, capture: &Found) -> Result<Value> {
    if capture.value != Value::Absent {
        return Ok(capture.value);
    }
    let has_parts = !capture.children.is_empty() || !capture.lists.is_empty();
    let parts = if has_parts { vm.nested(|vm| captures(vm, whole, capture))? } else { Value::Absent };
    let inner = Cursor { to: capture.to, position: capture.to, parts, ..cursor(vm, whole)?.at(capture.from) };
    new_match(vm, vm.class_of(whole), inner)
}

fn captures(vm: &mut Vm, whole: Value, capture: &Found) -> Result<Value> {
    vm.spend(capture.children.len() / 4)?;
    let mut groups: Vec<(&Key, Vec<Value>)> = capture.lists.iter().map(|key| (key, Vec::new())).collect();
    for &(key, ref child) in &capture.children {
        let child = captured(vm, whole, child)?;
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(child),
            None => groups.push((key, vec![child])),
        }
    }
    let mut parts = Capture::default();
    for (key, group) in groups {
        let value = if capture.lists.contains(key) { vm.new_array(group) } else { group[0] };
        match key {
            Key::Name(name) => parts.named.push((vm.intern(name), value)),
            &Key::Index(index) => {
                vm.check_growth(index)?;
                parts.positional.resize(parts.positional.len().max(index + 1), Value::NIL);
                parts.positional[index] = value;
            }
        }
    }
    Ok(vm.new_capture(parts))
}
