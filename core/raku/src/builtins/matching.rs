//! Matching regexes, and making `Match` objects: <https://docs.raku.org/type/Match>
//!
//! A `Regex` is a closure. Called, it gives its [`PARTS`] and then the values of its variables.

use super::strings::{limit, pieces, stringy, subject};
use crate::heap::{self, Payload, Value};
use crate::metamodel::ty;
use crate::regex::{Capture, Flags, Interpolated, Key, Pattern, Program, RegexError};
use crate::text::Graphemes;
use crate::vm::{Args, Builtin, Result, Unwind, Vm};
use alloc::{boxed::Box, vec, vec::Vec};
use core::ops::RangeInclusive;
use session::Limit;

pub(super) const REGEX_METHODS: &[Builtin] = &[Builtin::new("ACCEPTS", 2..=2, accepts)];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__matches", 4..=4, matches).named(&["overlap", "anchored"]),
    Builtin::new("__between", 2..=2, between),
    Builtin::new("__remember-match", 1..=1, |vm, args| vm.remember_match(vm.arg(args, 0))),
];

/// How many values come before the variables: the pattern, its adverbs, its source, and the topic.
const PARTS: usize = 4;

/// About how much memory a byte of a pattern takes once it is parsed.
const PARSED_BYTES: usize = 64;

impl Vm<'_> {
    #[cold]
    pub fn regex_error(&mut self, error: RegexError) -> Unwind {
        match error {
            RegexError::Syntax(message) => self.throw("X::Comp::AdHoc", message, &[]),
            RegexError::NotSupported(feature) => self.not_supported(&feature),
            RegexError::TooLarge => self.past(Limit::Regex),
        }
    }
}

fn interpolated(vm: &mut Vm, value: Value, as_list: bool) -> Result<Interpolated> {
    let value = vm.fetch(value)?;
    vm.nested(|vm| {
        if as_list {
            let choices = vm.items(value)?.into_iter().map(|choice| interpolated(vm, choice, false));
            return choices.collect::<Result<_>>().map(Interpolated::Any);
        }
        if !value.is_concrete() {
            return Ok(Interpolated::Any(Vec::new()));
        }
        if !vm.is_type(value, ty::REGEX)? {
            return stringy(vm, value).map(Interpolated::Text);
        }
        let parts = vm.call(value, &[])?;
        let parts = vm.items(parts)?;
        let [source, adverbs, ..] = parts[..] else { return Err(vm.expected("Regex", value)) };
        let flags = Flags::of(&vm.text(adverbs)?);
        let source = stringy(vm, source)?;
        let pattern = Pattern::parse(&source, flags).map_err(|error| vm.regex_error(error))?;
        // It is not on the heap, but regexes that include others can have it parsed any number of times.
        vm.heap.grew(source.len() * PARSED_BYTES);
        let values = pattern.variables.iter().zip(parts.iter().skip(PARTS));
        let values = values.map(|(name, value)| interpolated(vm, *value, name.starts_with('@')));
        let values = values.collect::<Result<_>>()?;
        Ok(Interpolated::Pattern(pattern, values))
    })
}

/// `matcher` is a regex, something to match literally, or a list of those.
fn compile(vm: &mut Vm, matcher: Value) -> Result<Program> {
    let program = match interpolated(vm, matcher, vm.as_list(matcher).is_some())? {
        Interpolated::Pattern(pattern, values) => Program::new(&pattern, &values),
        other => Pattern::parse("$it", Flags::default()).and_then(|pattern| Program::new(&pattern, &[other])),
    };
    let program = program.map_err(|error| vm.regex_error(error))?;
    vm.spend(program.size() / 4).map(|()| program)
}

fn find(
    vm: &mut Vm,
    program: &Program,
    text: &Graphemes,
    starts: RangeInclusive<usize>,
) -> Result<Option<Capture>> {
    let mut stop = Ok(());
    let found = program.find(text, starts, &mut |steps, held| {
        stop = vm.check_growth(held / size_of::<Value>()).and_then(|()| vm.spend(steps / 8));
        stop.is_ok()
    });
    stop.map(|()| found.unwrap_or(None))
}

/// A `Match`, or `Nil`.
pub(super) fn first_match(vm: &mut Vm, text: &str, matcher: Value, from: usize) -> Result<Value> {
    let (program, graphemes) = (compile(vm, matcher)?, Graphemes::new(text));
    let Some(capture) = find(vm, &program, &graphemes, from..=usize::MAX)? else { return Ok(Value::NIL) };
    let original = vm.new_str(text);
    new_match(vm, &capture, &graphemes, original)
}

fn accepts(vm: &mut Vm, args: Args) -> Result<Value> {
    let (regex, topic) = (vm.arg(args, 0), vm.arg(args, 1));
    // An array matches if one of its elements does, and a hash if one of its keys does.
    let candidates = match vm.payload(topic) {
        Payload::List(_) => vm.items(topic)?,
        Payload::Hash(hash) => hash.entries.values().map(|entry| entry.key).collect(),
        _ => vec![topic],
    };
    let mut found = Value::NIL;
    for candidate in candidates {
        let text = stringy(vm, vm.decont(candidate))?;
        found = first_match(vm, &text, regex, 0)?;
        if found.is_concrete() {
            break;
        }
    }
    vm.remember_match(found)
}

/// Takes the text, the matcher, where to start, and the most matches to find.
fn matches(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, program) = (subject(vm, args)?, compile(vm, vm.arg(args, 1))?);
    let (mut from, most) = (limit(vm, vm.optional_arg(args, 2))?, limit(vm, vm.optional_arg(args, 3))?);
    let (overlap, anchored) = (vm.flag(args, "overlap", false)?, vm.flag(args, "anchored", false)?);
    let (graphemes, original, mut found) = (Graphemes::new(&text), vm.shared_str(text.clone()), Vec::new());
    while found.len() < most
        && let Some(capture) =
            find(vm, &program, &graphemes, from..=if anchored { from } else { usize::MAX })?
    {
        found.push(new_match(vm, &capture, &graphemes, original)?);
        from = if overlap || capture.to == capture.from { capture.from.max(from) + 1 } else { capture.to };
    }
    Ok(vm.new_list(found))
}

/// Takes the text and some matches in it. Gives what is before, between and after them.
fn between(vm: &mut Vm, args: Args) -> Result<Value> {
    let (text, mut edges) = (subject(vm, args)?, vec![0]);
    for found in vm.items(vm.arg(args, 1))? {
        for end in ["from", "to"] {
            let edge = vm.call_method(found, end, &[])?;
            edges.push(limit(vm, Some(edge))?);
        }
    }
    edges.push(usize::MAX);
    let text = Graphemes::new(&text);
    pieces(vm, &mut edges.chunks_exact(2).map(|gap| text.slice(gap[0], gap[1])), None)
}

fn new_match(vm: &mut Vm, capture: &Capture, text: &Graphemes, original: Value) -> Result<Value> {
    let mut groups: Vec<(&Key, Vec<Value>)> = capture.lists.iter().map(|key| (key, Vec::new())).collect();
    for (key, child) in &capture.children {
        let child = vm.nested(|vm| new_match(vm, child, text, original))?;
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(child),
            None => groups.push((key, vec![child])),
        }
    }
    let mut parts = heap::Capture::default();
    for (key, group) in groups {
        let value = if capture.lists.contains(key) { vm.new_array(group) } else { group[0] };
        match key {
            Key::Name(name) => parts.named.push((vm.intern(name), value)),
            Key::Index(index) => {
                parts.positional.resize(parts.positional.len().max(index + 1), Value::NIL);
                parts.positional[*index] = value;
            }
        }
    }
    let class = vm.setting_type("Match")?;
    let object = vm.create_with(class, Payload::Capture(Box::new(parts)))?.into();
    let matched = text.slice(capture.from, capture.to);
    vm.reserve(matched.len())?;
    let (from, to) = (Value::count(capture.from), Value::count(capture.to));
    for (name, value) in [("orig", original), ("from", from), ("pos", to), ("text", vm.new_str(matched))] {
        vm.initialize_attribute(object, name, value);
    }
    Ok(object)
}
